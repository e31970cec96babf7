import { exec } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { withLock } from './lock.ts';
import type { StatusListener } from './status.ts';

const COMMAND = 'npm ci --ignore-scripts --no-audit --no-fund --loglevel=error';

/** Installs the package in `folder`, unless its present lock file has been installed to the end. */
export async function installRuntime(folder: string, onStatus: StatusListener, signal?: AbortSignal): Promise<void> {
  const lockFile = await readFile(join(folder, 'package-lock.json'));
  const digest = createHash('sha256').update(lockFile).digest('hex');
  // npm empties node_modules first, so the mark is there only after a whole install.
  const mark = join(folder, 'node_modules', `.installed-${digest}`);
  if (existsSync(mark)) return;

  const report = (message: string): void => onStatus({ state: 'installing', message });
  const onWait = (): void => report('Waiting for another start to install the model runtime');
  await withLock(join(folder, '.install.lock'), { onWait, signal }, async () => {
    if (existsSync(mark)) return;
    report('Installing the model runtime (up to 750 MB, once)');
    await promisify(exec)(COMMAND, { cwd: folder, signal });
    await mkdir(mark, { recursive: true });
  });
}
