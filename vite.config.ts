import { defineConfig } from 'vite';

/** The script-tag build: one small entry, with everything else in chunks that load on demand. */
export default defineConfig({
  root: import.meta.dirname,
  base: './',
  publicDir: false,
  build: {
    outDir: 'dist/browser',
    target: 'es2023',
    modulePreload: false,
    rolldownOptions: {
      input: { 'agent-chat': 'src/index.ts' },
      preserveEntrySignatures: 'allow-extension',
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
