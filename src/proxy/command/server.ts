import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Hono } from 'hono';
import { createProxy, type Connection } from '../handler.ts';
import type { Counters } from '../limits/counters.ts';
import { nodeFetch } from '../node/node-fetch.ts';
import { toNodeListener } from '../node/node-listener.ts';
import type { Config } from './config.ts';
import { serveWidget } from './serve-widget.ts';

/** Longer than load balancers keep an idle connection, so that they never reuse one that has just been closed. */
const KEEP_ALIVE_MS = 75_000;

export interface RunningServer {
  url: string;
  /** Takes no new requests, and gives replies under way `shutdownSeconds` to finish. */
  close(): Promise<void>;
}

/** What the command needs of the history's handler. */
interface History {
  (request: Request): Promise<Response>;
  ready(): Promise<void>;
  close(): Promise<void>;
}

/** `openHistory` is given the counters, so that instances share its limit on requests too. */
export async function startServer(
  config: Config,
  widgetDirectory: string,
  openHistory?: (counters: Counters | undefined) => Promise<History | undefined>,
): Promise<RunningServer> {
  const counters = config.redis ? (await import('../limits/redis-counters.ts')).redisCounters(config.redis) : undefined;
  const proxy = createProxy({ fetch: nodeFetch, ...config.proxy, counters });
  const history = await openHistory?.(counters);
  await history?.ready();
  const unsettled = new Set<Promise<unknown>>();
  const waitUntil = (work: Promise<unknown>): void => {
    unsettled.add(work);
    void work.then(() => unsettled.delete(work));
  };
  const app = new Hono<{ Bindings: Connection }>()
    .get('/health', async (context) => {
      const healthy = await Promise.all([counters?.add('health', 0, 60), history?.ready()]).then(
        () => true,
        () => false,
      );
      return context.json({ status: healthy ? 'ok' : 'unavailable' }, healthy ? 200 : 503);
    })
    .get('/agent-chat/:file', await serveWidget(widgetDirectory))
    .all('/api/history', (context) => history?.(context.req.raw) ?? context.notFound())
    .all('/api/agent/*', (context) => proxy(context.req.raw, { ...context.env, waitUntil }));

  const listener = toNodeListener(async (request, connection) => app.fetch(request, connection));
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, listener);
  await once(server.listen({ port: config.port, host: config.host, backlog: 4096 }), 'listening');
  const { address, family, port } = server.address() as AddressInfo;

  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`,
    async close() {
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), config.shutdownSeconds * 1000);
      await once(server.close(), 'close');
      clearInterval(sweep);
      clearTimeout(deadline);
      // Replies that were cut off have yet to give back their slots and tokens.
      for (const work of unsettled) await work;
      await Promise.all([counters?.close(), history?.close()]);
    },
  };
}
