import { transform } from 'lightningcss';
import { Visitor, type Plugin } from 'vite';

/** Minifiers leave template literals alone, and the interface's markup and styles are all in them. */
export function minifyTemplates(): Plugin {
  return {
    name: 'minify-templates',
    transform: {
      filter: { id: /\/src\/ui\/.*\.ts$/ },
      handler(code) {
        const edits: { start: number; end: number; text: string }[] = [];
        new Visitor({
          TaggedTemplateExpression({ tag, quasi: { quasis } }) {
            const name = tag.type === 'Identifier' && tag.name;
            const minify = name === 'html' ? minifyHtml : name === 'css' && quasis.length === 1 && minifyCss;
            if (!minify) return;
            for (const { start, end, value } of quasis) {
              const at = code.indexOf(value.raw, start);
              if (at < end) edits.push({ start: at, end: at + value.raw.length, text: minify(value.raw) });
            }
          },
        }).visit(this.parse(code));
        return edits
          .sort((a, b) => b.start - a.start)
          .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), code);
      },
    },
  };
}

function minifyHtml(markup: string): string {
  return markup.replace(/\s+/g, ' ').replace(/ (?=\/?>)/g, '');
}

function minifyCss(source: string): string {
  return transform({ filename: 'styles.css', code: Buffer.from(source), minify: true }).code.toString();
}
