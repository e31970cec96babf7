import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { ProxyHandler } from '../handler.ts';
import { Outbox } from '../protocol/outbox.ts';

export type NodeListener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** For `http.createServer`, Express and Connect. */
export function toNodeListener(proxy: ProxyHandler): NodeListener {
  const listener = getRequestListener(
    async (request, { incoming, outgoing }) => {
      const response = await proxy(request, { remoteAddress: incoming.socket.remoteAddress });
      const outbox = Outbox.of(response.body);
      if (outbox) {
        writeReply(response, outbox, outgoing as ServerResponse);
        return RESPONSE_ALREADY_SENT;
      }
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

/** Has a reply's events written straight to the connection. */
function writeReply({ status, headers }: Response, outbox: Outbox, outgoing: ServerResponse): void {
  const cancel = (): void => void outbox.body.cancel();
  if (outgoing.destroyed) return cancel();
  outgoing.writeHead(status, { ...Object.fromEntries(headers), 'set-cookie': headers.getSetCookie() });
  outgoing.on('drain', () => outbox.drain());
  outgoing.on('close', () => outgoing.writableEnded || cancel());
  outbox.redirect(outgoing);
}
