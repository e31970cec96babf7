import { defineConfig } from 'vite';
import { BUILD_TARGETS } from './scripts/oldest-browsers.ts';

/** The inspector for pages without a bundler. Built apart, or sharing Lit would cost every visitor another request. */
export default defineConfig({
  root: import.meta.dirname,
  publicDir: false,
  build: {
    outDir: 'dist/browser',
    emptyOutDir: false,
    target: BUILD_TARGETS,
    lib: { entry: 'src/inspector.ts', fileName: 'inspector', formats: ['es'] },
  },
});
