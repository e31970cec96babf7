import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { ProxyHandler } from '../handler.ts';

export type NodeListener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** For `http.createServer`, Express and Connect. */
export function toNodeListener(proxy: ProxyHandler): NodeListener {
  const listener = getRequestListener(
    async (request, { incoming }) => {
      const response = await proxy(request, { remoteAddress: incoming.socket.remoteAddress });
      // Without it the adapter holds the first events back, to see whether the body is short enough to measure.
      if (incoming.httpVersion === '1.1' && response.headers.get('content-type')?.startsWith('text/event-stream')) {
        response.headers.set('transfer-encoding', 'chunked');
      }
      return response;
    },
    { overrideGlobalObjects: false },
  );
  return (request: IncomingMessage & { body?: unknown; rawBody?: Buffer }, response) => {
    // `express.json()` has already read the stream, and Hono's adapter takes `rawBody` in its place.
    if (request.body && request.readableEnded) request.rawBody ??= Buffer.from(JSON.stringify(request.body));
    return listener(request, response);
  };
}
