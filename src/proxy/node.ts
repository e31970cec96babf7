import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { ProxyHandler } from './handler.ts';

export type NodeListener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** For `http.createServer`, Express and Connect. Mount it ahead of any body parser. */
export function toNodeListener(proxy: ProxyHandler): NodeListener {
  return getRequestListener(
    (request, { incoming }) => proxy(request, { remoteAddress: incoming.socket.remoteAddress }),
    {
      overrideGlobalObjects: false,
    },
  );
}
