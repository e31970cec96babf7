import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const root = fileURLToPath(new URL('..', import.meta.url));
const helpPages = readdirSync(`${root}demo/help`).map((file) => `demo/help/${file}`);
const pages = ['product', 'cart', 'checkout', 'orders', 'evaluation', 'help-desk'].map((name) => `demo/${name}.html`);

export default defineConfig({
  root,
  appType: 'mpa',
  publicDir: false,
  envDir: false,
  logLevel: 'warn',
  // The demo imports `agent-chat-element` as any site does; tsconfig.json maps that to src/.
  resolve: { tsconfigPaths: true },
  build: {
    outDir: 'dist/demo',
    target: 'es2023',
    // Older targets rewrite light-dark(), and the rewrite ignores a theme that is set while the page is open.
    cssTarget: 'chrome123',
    reportCompressedSize: false,
    // The encoding detector is large, and loads only for a file that needs it.
    chunkSizeWarningLimit: 2500,
    rolldownOptions: {
      input: ['index.html', ...pages, ...helpPages].map((page) => root + page),
      // "use client" is for frameworks that render on a server, which the demo does not.
      onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log),
    },
  },
});
