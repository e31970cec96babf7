import { request as requestHttp, type IncomingMessage } from 'node:http';
import { request as requestHttps } from 'node:https';
import { finished } from 'node:stream';
import { offerDirectReading, type OnText } from '../protocol/text-body.ts';

/**
 * As much of `fetch` as the vendors' SDKs use, on `node:http`. Node's own passes each token through two web streams,
 * which costs much of the CPU time of a busy proxy. Redirects are not followed.
 */
export const nodeFetch: typeof fetch = async (input, options = {}) => {
  const { method, headers, body, signal } = options;
  signal?.throwIfAborted();
  const url = new URL(String(input));
  const send = url.protocol === 'https:' ? requestHttps : requestHttp;
  const outgoing = send(url, { method, headers: Object.fromEntries(new Headers(headers)) });
  // Not the `signal` option, whose error goes unhandled if the socket is by then on its way back to the pool.
  const abort = (): void => void outgoing.destroy();
  signal?.addEventListener('abort', abort);
  outgoing.on('close', () => signal?.removeEventListener('abort', abort));
  const incoming = await new Promise<IncomingMessage>((resolve, reject) => {
    outgoing.on('response', resolve).on('error', reject).end(body);
  }).catch((error: NodeJS.ErrnoException) => {
    // The server had closed a connection that was kept for reuse, as llama.cpp does just after each stream.
    if (!outgoing.reusedSocket || error.code !== 'ECONNRESET') throw error;
  });
  if (!incoming) return nodeFetch(input, options);
  const init = {
    status: incoming.statusCode,
    headers: Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]),
  };
  const stream = streamOf(incoming);
  offerDirectReading(stream, (onText) => readDirectly(incoming, onText));
  return new Response(stream, init);
};

/** Reads only when asked to, so that a slow reader holds the provider back and nothing queues in between. */
function streamOf(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Uint8Array, undefined> = incoming[Symbol.asyncIterator]();
  return new ReadableStream(
    {
      async pull(controller) {
        const { value } = await chunks.next();
        if (value) controller.enqueue(value);
        else controller.close();
      },
      cancel: () => void incoming.destroy(),
    },
    { highWaterMark: 0 },
  );
}

/** The provider is paused only when a piece arrives before the last was dealt with, which a reader who keeps up never causes. */
function readDirectly(incoming: IncomingMessage, onText: OnText): Promise<void> {
  return new Promise((resolve, reject) => {
    let work = Promise.resolve();
    let unfinished = 0;
    const finish = (): void => void (--unfinished || incoming.resume());
    incoming.setEncoding('utf8').on('data', (text: string) => {
      const isBehind = unfinished++ > 0;
      if (isBehind) incoming.pause();
      work = isBehind ? work.then(() => onText(text)) : onText(text);
      work.then(finish, reject);
    });
    finished(incoming, (error) => void work.then(() => (error ? reject(error) : resolve()), reject));
  });
}
