import { defineConfig } from 'vite';
import { deferStringFormats } from './scripts/defer-string-formats.ts';
import { minifyTemplates } from './scripts/minify-templates.ts';

/** The script-tag build: one small entry, with everything else in chunks that load on demand. */
export default defineConfig({
  root: import.meta.dirname,
  base: './',
  publicDir: false,
  plugins: [minifyTemplates(), deferStringFormats()],
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: 'dist/browser',
    target: 'es2023',
    // A second minifier after Rolldown's own finds another half a percent.
    minify: 'terser',
    terserOptions: { module: true, ecma: 2020, compress: { passes: 3 } },
    // A library gets no preloading helper, which would cost more than half a kilobyte up front.
    lib: { entry: { 'agent-chat': 'src/index.ts' }, formats: ['es'] },
    rolldownOptions: {
      // `lit` imports LitElement for everyone, and the element does without it.
      treeshake: { moduleSideEffects: (id) => !/\/lit(-element\/lit-element|\/index)\.js$/.test(id) },
      optimization: { inlineConst: { mode: 'all', pass: 3 } },
      // No chunk imports the entry, so a site may rename it or add a query string without loading it twice.
      preserveEntrySignatures: 'strict',
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash:6].js',
        // V8 then compiles these on another thread as they download, and not function by function on the page's.
        postBanner: ({ name }) => (['element', 'panel', 'agent'].includes(name) ? '//# allFunctionsCalledOnLoad' : ''),
        minify: true,
        comments: false,
        generatedCode: { symbols: false },
        // What always loads together is one file: fewer requests, and better compression.
        codeSplitting: {
          groups: [
            { name: 'element', test: /\/src\/index\.ts$/, priority: 2 },
            { name: 'agent', test: /\/src\/(agent|ui\/features\/markdown)\.ts$/, priority: 1 },
          ],
        },
      },
    },
  },
});
