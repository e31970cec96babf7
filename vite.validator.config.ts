import { defineConfig } from 'vite';
import { deferStringFormats } from './scripts/defer-string-formats.ts';

/** Replaces one file of what `tsc` wrote to dist/lib, so that a site's own bundler defers the string formats too. */
export default defineConfig({
  root: import.meta.dirname,
  publicDir: false,
  plugins: [deferStringFormats()],
  build: {
    outDir: 'dist/lib',
    emptyOutDir: false,
    target: 'es2023',
    minify: false,
    lib: { entry: 'src/agent/tools/schema/validator-library.ts', formats: ['es'] },
    rolldownOptions: {
      output: { entryFileNames: 'agent/tools/schema/[name].js', chunkFileNames: 'agent/tools/schema/[name].js' },
    },
  },
});
