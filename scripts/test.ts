import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

const VITE = join('node_modules', 'vite', 'bin', 'vite.js');
const WIDGET_BUILD = resolve('.cache', 'widget');

/** Node 20's test runner takes no globs. Benchmarks, the dialogs and the gallery hold packages of their own, and no tests. */
function testFiles(suffix: string): string[] {
  return readdirSync('test', { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !['bench', 'dialogs', 'gallery'].includes(entry.name))
    .flatMap(({ name }) =>
      readdirSync(join('test', name), { recursive: true, encoding: 'utf8' }).map((file) => join('test', name, file)),
    )
    .filter((file) => file.endsWith(suffix));
}

const inNode = (suffix: string): string[] => [
  '--import=tsx',
  '--test',
  '--test-reporter=spec',
  '--test-concurrency=2',
  ...testFiles(suffix),
];

const SUITES: Record<string, string[]> = {
  node: inNode('.test.ts'),
  browser: [join('node_modules', '@web', 'test-runner', 'dist', 'bin.js')],
  e2e: inNode('.e2e.ts'),
  webkit: inNode('.webkit.ts'),
};
/** WebKit's driver exists only on Linux, so its suite runs only by name. */
const USUAL_SUITES = ['node', 'browser', 'e2e'];

function succeeds(args: string[], env = {}): boolean {
  return spawnSync(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : USUAL_SUITES;
const failed = chosen.filter((name) => {
  const args = SUITES[name];
  if (!args) throw new Error(`There is no suite "${name}". The suites are: ${Object.keys(SUITES).join(', ')}.`);
  if (name === 'e2e' && !succeeds([VITE, 'build', '--logLevel=error', '--outDir', WIDGET_BUILD])) return true;
  return !succeeds(args, name === 'e2e' ? { TEST_WIDGET_BUILD: WIDGET_BUILD } : {});
});
if (failed.length) {
  console.error(`\nFailed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
