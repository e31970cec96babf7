import { request as requestHttp, type IncomingMessage } from 'node:http';
import { request as requestHttps } from 'node:https';

/**
 * As much of `fetch` as the vendors' SDKs use, on `node:http`. Node's own passes each token through two web streams
 * and not one, which costs much of the CPU time of a busy proxy. Redirects are not followed.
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
  return new Response(streamOf(incoming), init);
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
