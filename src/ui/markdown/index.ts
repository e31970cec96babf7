export { markdownStyles } from './styles.ts';
export { MarkdownView, type MarkdownOptions } from './view.ts';
