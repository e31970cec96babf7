import { createWriteStream } from 'node:fs';
import { readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

type ProgressListener = (done: number, total?: number) => void;

/** Saves `url` as `target`, which comes to exist only when it is whole. Resumes an earlier try. */
export async function download(url: string, target: string, onProgress: ProgressListener): Promise<void> {
  const partial = `${target}.partial`;
  const etagFile = `${target}.etag`;
  try {
    const { response, start } = await request(url, partial, etagFile);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    if (start === 0) {
      await writeFile(partial, '');
      await writeFile(etagFile, response.headers.get('etag') ?? '');
    }
    const length = response.headers.get('content-length');
    const total = length ? start + Number(length) : undefined;
    let done = start;
    // fetch fails a body that ends before its stated length.
    await pipeline(
      response.body,
      async function* (chunks: AsyncIterable<Uint8Array>) {
        for await (const chunk of chunks) {
          yield chunk;
          onProgress((done += chunk.length), total);
        }
      },
      createWriteStream(partial, { flags: 'r+', start, flush: true }),
    );
  } catch (error) {
    const { cause, message } = error as Error;
    const reason = (cause instanceof Error && cause.message) || message;
    throw new Error(`Could not download ${url}: ${reason}.`, { cause: error });
  }
  await rename(partial, target);
  await rm(etagFile);
}

/** Asks for the rest of the file if it is still the same file, and otherwise for all of it. */
async function request(url: string, partial: string, etagFile: string): Promise<{ response: Response; start: number }> {
  const headers = { 'accept-encoding': 'identity' };
  const etag = await readFile(etagFile, 'utf8').catch(() => '');
  const start = (await stat(partial).catch(() => undefined))?.size;
  if (etag && start) {
    const response = await fetch(url, { headers: { ...headers, range: `bytes=${start}-` } });
    if (response.status === 206 && response.headers.get('etag') === etag) return { response, start };
    await response.body?.cancel();
  }
  return { response: await fetch(url, { headers }), start: 0 };
}
