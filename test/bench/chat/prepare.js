import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';

const here = import.meta.dirname;
const root = join(here, '../../..');
const peers = join(here, 'peers');

/** Builds the script-tag bundle as it ships, and `createAgent` as a site would bundle it. */
export async function buildOurs() {
  const settings = { root, logLevel: 'error' };
  await build({ ...settings, build: { outDir: join(here, 'dist') } });
  const lib = { entry: { agent: join(root, 'src/agent.ts') }, formats: ['es'] };
  const output = { entryFileNames: '[name].js' };
  await build({
    ...settings,
    configFile: false,
    publicDir: false,
    build: { outDir: join(here, 'dist/headless'), lib, rolldownOptions: { output } },
  });
}

/** Installs and builds the peers, unless that was done after their lock file last changed. */
export function preparePeers() {
  const built = join(peers, 'dist/assistant-ui-tuned/main.js');
  const changed = statSync(join(peers, 'package-lock.json')).mtimeMs;
  if (existsSync(built) && existsSync(join(peers, 'node_modules')) && statSync(built).mtimeMs > changed) return;
  const options = { cwd: peers, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' };
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], options);
  execFileSync('npm', ['run', 'build'], options);
}
