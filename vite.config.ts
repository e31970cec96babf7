import { transform } from 'lightningcss';
import { defineConfig, Visitor, type Plugin } from 'vite';

/** Minifiers leave template literals alone, and the interface's markup and styles are all in them. */
function minifyTemplates(): Plugin {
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

/**
 * Lit creates its Trusted Types policy as it loads, and a strict CSP makes a second attempt throw. A copy that finds
 * the tag defined never renders, so it goes without.
 */
function guardSecondCopy(): Plugin {
  return {
    name: 'guard-second-copy',
    transform: {
      filter: { id: /\/lit-html\/lit-html\.js$/ },
      handler(code) {
        const guarded = code.replace(/\w+\.trustedTypes/, "(customElements.get('agent-chat')?void 0:$&)");
        if (guarded === code) this.error('lit-html no longer reads trustedTypes where the guard expects it.');
        return guarded;
      },
    },
  };
}

/** The script-tag build: one small entry, with everything else in chunks that load on demand. */
export default defineConfig({
  root: import.meta.dirname,
  base: './',
  publicDir: false,
  plugins: [minifyTemplates(), guardSecondCopy()],
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: 'dist/browser',
    target: 'es2023',
    // A library gets no preloading helper, which would cost more than half a kilobyte up front.
    lib: { entry: { 'agent-chat': 'src/index.ts' }, formats: ['es'] },
    rolldownOptions: {
      // No chunk imports the entry, so a site may rename it or add a query string without loading it twice.
      preserveEntrySignatures: 'strict',
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        minify: true,
        comments: false,
        // What always loads together is one file: fewer requests, and better compression.
        codeSplitting: {
          groups: [
            { name: 'element', tags: ['$initial'], priority: 2 },
            { name: 'agent', test: /\/src\/agent\.ts$/, priority: 1 },
          ],
        },
      },
    },
  },
});
