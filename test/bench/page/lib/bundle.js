import { build } from 'esbuild';
import { fileURLToPath } from 'node:url';

/** A script that sets `window.subject` to `create(options)`, exported by an in-page module. */
export async function bundle(moduleUrl, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(moduleUrl)],
    bundle: true,
    write: false,
    format: 'iife',
    globalName: 'entry',
  });
  return `(() => { ${outputFiles[0].text}; window.subject = entry.create(${JSON.stringify(options)}); })()`;
}
