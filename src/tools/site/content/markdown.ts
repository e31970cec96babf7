import { withoutInvisible } from '../../page/dom/page-text.ts';
import type { Section } from './page.ts';

/** The sections of Markdown or plain text, which is what `llms.txt` often links to. Its headings have no addresses. */
export function markdownSections(text: string): Section[] {
  const sections: Section[] = [{ heading: '', lines: [] }];
  let inCode = false;
  for (const line of withoutInvisible(text).split(/\r\n?|\n/)) {
    if (/^\s*(```|~~~)/.test(line)) inCode = !inCode;
    if (!inCode && /^#{1,6} /.test(line)) sections.push({ heading: line.replace(/^#+/, '').trim(), lines: [] });
    else if (line.trim()) sections.at(-1)!.lines.push(line.trimEnd());
  }
  return sections.filter(({ heading, lines }) => heading || lines.length);
}
