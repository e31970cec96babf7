// Production builds of the peer that ships no ready-made widget.
import { build } from 'vite';

for (const [entry, name] of [
  ['plain', 'assistant-ui'],
  ['tuned', 'assistant-ui-tuned'],
]) {
  await build({
    configFile: false,
    root: import.meta.dirname,
    base: '/static/',
    logLevel: 'error',
    esbuild: { jsx: 'automatic' },
    build: {
      outDir: `dist/${name}`,
      reportCompressedSize: false,
      rollupOptions: {
        input: { main: `${import.meta.dirname}/assistant-ui/${entry}.jsx` },
        output: { entryFileNames: 'main.js', assetFileNames: '[name][extname]' },
      },
    },
  });
}
