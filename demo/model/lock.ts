import { rmSync } from 'node:fs';
import { mkdir, rm, stat, utimes } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const HEARTBEAT_MS = 1000;
/** A lock that has not been touched for this long belongs to a process that was killed. */
const STALE_MS = 20_000;
const POLL_MS = 200;

/** Runs `work` while no other process does so for the same `path`. */
export async function withLock(
  path: string,
  { onWait, signal }: { onWait: () => void; signal?: AbortSignal },
  work: () => Promise<void>,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  if (!(await acquire(path))) {
    onWait();
    do await sleep(POLL_MS, undefined, { signal });
    while (!(await acquire(path)));
  }
  const heartbeat = setInterval(() => {
    // If someone has emptied the folder, the work fails with a better message than this would.
    utimes(path, new Date(), new Date()).catch(() => {});
  }, HEARTBEAT_MS);
  const release = (): void => rmSync(path, { recursive: true, force: true });
  process.once('exit', release);
  try {
    await work();
  } finally {
    clearInterval(heartbeat);
    process.off('exit', release);
    release();
  }
}

async function acquire(path: string): Promise<boolean> {
  try {
    await mkdir(path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  const lock = await stat(path).catch(() => undefined);
  if (lock && Date.now() - lock.mtimeMs > STALE_MS) await rm(path, { recursive: true, force: true });
  return false;
}
