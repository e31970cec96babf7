import { exec, spawn } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify, stripVTControlCharacters } from 'node:util';

export const CHECKOUT = fileURLToPath(new URL('../../', import.meta.url));
export const INSTALL = 'npm install --prefer-offline --no-audit --no-fund';

const ROOT = mkdtempSync(join(tmpdir(), 'agent-chat-install-'));
process.on('exit', () => rmSync(ROOT, { recursive: true, force: true }));

// Without a developer's own provider and keys, or what `npm run` says about this checkout.
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^AGENT_CHAT_|_API_KEY$|^npm_(package|config_local)|^NODE_TEST/.test(name),
  ),
);
ENV.NEXT_TELEMETRY_DISABLED = '1';

export async function run(command, cwd) {
  const { stdout } = await promisify(exec)(command, { cwd, env: ENV }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Runs a Node script until the test ends. Resolves to the first loopback address that it prints. */
export async function start(t, args, cwd, env) {
  const child = spawn(process.execPath, args, { cwd, env: { ...ENV, ...env }, stdio: ['pipe', 'pipe', 'inherit'] });
  t.after(() => child.kill());
  for await (const line of createInterface(child.stdout)) {
    const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(stripVTControlCharacters(line)) ?? [];
    if (address) return address;
  }
  throw new Error(`${args.join(' ')} ended without listening.`);
}

/** Copies the working tree to a repository of its own, so that uncommitted work is tested and nothing is built here. */
export async function copyRepository() {
  const folder = join(ROOT, 'repository');
  const files = (await run('git ls-files -z --cached --others --exclude-standard', CHECKOUT)).split('\0');
  for (const file of files)
    if (file && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(folder, file));
  const identity = '-c user.name=test -c user.email=test@example.test -c commit.gpgsign=false';
  await run(`git init -q && git add . && git ${identity} commit -qm Copy`, folder);
  symlinkSync(join(CHECKOUT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

/** A new project that has the sample apps and has installed nothing but the package. */
export async function createProject(name, source) {
  const folder = join(ROOT, name);
  cpSync(new URL('apps', import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await run(`${INSTALL} "${source}"`, folder);
  return folder;
}
