import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';

const ROOT = join(import.meta.dirname, '../..');

/** Builds dist/lib as it ships, and a page that imports it, with Vite's default settings. Resolves to the app's folder. */
export async function buildViteApp(markup) {
  // Inside the project, where the package's dependencies can be found.
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  const root = mkdtempSync(join(ROOT, '.cache', 'vite-app-'));
  process.on('exit', () => rmSync(root, { recursive: true, force: true }));
  const outDir = join(root, 'lib');
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', join(ROOT, 'tsconfig.build.json'), '--outDir', outDir]);
  writeFileSync(join(root, 'index.html'), `<!doctype html><html lang="en">${markup("import './lib/index.js';")}`);
  await build({ root, configFile: false, logLevel: 'error' });
  return join(root, 'dist');
}
