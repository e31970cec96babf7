import { defineConfig } from 'vite';
import { compactStyles } from './scripts/compact-styles.ts';
import { BUILD_TARGETS } from './scripts/oldest-browsers.ts';
import { retryDownloads } from './scripts/retry-downloads.ts';

/** The script-tag build: one small entry, with everything else in chunks that load on demand. */
export default defineConfig({
  root: import.meta.dirname,
  base: './',
  publicDir: false,
  plugins: [compactStyles(), retryDownloads('element')],
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: 'dist/browser',
    target: BUILD_TARGETS,
    lib: { entry: { 'agent-chat': 'src/index.ts' }, formats: ['es'] },
    rolldownOptions: {
      // No chunk imports the entry, so a site may rename it or add a query string without loading it twice.
      preserveEntrySignatures: 'strict',
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash:7].js',
        // V8 then compiles these on another thread as they download, and not function by function on the page's.
        postBanner: ({ name }) => (['element', 'panel', 'agent'].includes(name) ? '//# allFunctionsCalledOnLoad' : ''),
        minify: true,
        comments: false,
        // Each of these takes in all that it imports, so that opening the chat is one wave of downloads.
        codeSplitting: {
          groups: [
            { name: 'element', test: /\/src\/index\.ts$/, priority: 3 },
            { name: 'agent', test: /\/src\/element-agent\.ts$/, priority: 2 },
            { name: 'panel', test: /\/src\/ui\/panel\/panel\.ts$/, priority: 1 },
          ],
        },
      },
    },
  },
});
