import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { withLock } from '../lock.ts';
import type { Settings, Source } from '../settings.ts';
import type { StatusListener } from '../status.ts';
import { CHECKPOINT_FILES, convert } from './convert.ts';
import { download } from './download.ts';

/** The path of the model's GGUF file. Only the first call for a model uses the network. */
export async function obtainWeights(
  { source, cache }: Pick<Settings, 'source' | 'cache'>,
  onStatus: StatusListener,
): Promise<string> {
  if (source.kind === 'file') {
    if (existsSync(source.path)) return source.path;
    throw new Error(`AGENT_CHAT_LOCAL_MODEL names ${source.path}, and there is no such file.`);
  }
  const target = join(cache, cacheName(source));
  if (existsSync(target)) return target;

  const onWait = (): void =>
    onStatus({ state: 'loading', message: `Waiting for another start to fetch ${source.name}` });
  await withLock(`${target}.lock`, { onWait }, async () => {
    if (existsSync(target)) return;
    if (source.kind === 'checkpoint') await buildFromCheckpoint(source, target, onStatus);
    else await download(source.url, target, progress('downloading', source.name, onStatus));
  });
  return target;
}

function cacheName({ kind, name, url }: Extract<Source, { url: string }>): string {
  if (kind === 'checkpoint') return `${name}-Q4_0.gguf`;
  // Many repositories use the same file names.
  return `${name}-${createHash('sha256').update(url).digest('hex').slice(0, 12)}.gguf`;
}

async function buildFromCheckpoint(
  { name, url }: { name: string; url: string },
  target: string,
  onStatus: StatusListener,
): Promise<void> {
  const folder = `${target}.checkpoint`;
  await mkdir(folder, { recursive: true });
  for (const file of CHECKPOINT_FILES) {
    if (existsSync(join(folder, file))) continue;
    // The other files are too small for their progress to be worth showing.
    const part = /0*(\d+)-of-0*(\d+)/.exec(file);
    const listener = part
      ? progress('downloading', `${name}, part ${part[1]} of ${part[2]}`, onStatus)
      : (): void => {};
    await download(`${url}/${file}`, join(folder, file), listener);
  }
  try {
    await convert(folder, target, progress('converting', name, onStatus));
  } catch (error) {
    throw new Error(
      `Could not convert ${name}: ${(error as Error).message}\nTo download it afresh, delete ${folder}.`,
      { cause: error },
    );
  }
  await rm(folder, { recursive: true });
}

/** Reports each hundredth of the work, or each 10 MB when its size is unknown. */
function progress(
  state: 'downloading' | 'converting',
  name: string,
  onStatus: StatusListener,
): (done: number, total?: number) => void {
  const message = `${state === 'downloading' ? 'Downloading' : 'Converting'} ${name}`;
  let reported = -1;
  return (done, total) => {
    const step = Math.floor(total ? (done / total) * 100 : done / 1e7);
    if (step > reported) onStatus({ state, message, done, total });
    reported = step;
  };
}
