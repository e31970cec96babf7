import { getRequestListener } from '@hono/node-server';
import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, createServer, mergeConfig, preview, type Connect, type InlineConfig } from 'vite';
import demoConfig from '../vite.config.ts';
import type { Backend } from './backend.ts';
import { helpIndexRoute } from './help-index.ts';
import { widgetRoute } from './widget.ts';

export interface Site {
  /** With a trailing slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves the demo's pages and its backend on loopback: built once or, with `watch`, reloading as the source changes. */
export async function serveDemo(backend: Backend, { port = 0, watch = false } = {}): Promise<Site> {
  const outDir = await mkdtemp(join(tmpdir(), 'agent-chat-demo-'));
  process.once('exit', () => rmSync(outDir, { recursive: true, force: true }));
  const app = widgetRoute(join(outDir, 'widget'))
    .route('/pagefind', helpIndexRoute())
    .all('/api/*', ({ req }) => backend.fetch(req.raw));
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });

  function mount({ middlewares }: { middlewares: Connect.Server }): void {
    middlewares.use((request, response, next) =>
      /^\/(api|agent-chat|pagefind)\//.test(request.url ?? '') ? listener(request, response) : next(),
    );
  }

  const config: InlineConfig = mergeConfig(demoConfig, {
    configFile: false,
    plugins: [{ name: 'demo-backend', configureServer: mount, configurePreviewServer: mount }],
    build: { outDir, emptyOutDir: true },
    server: { host: '127.0.0.1', port, cors: false },
    preview: { port },
  } satisfies InlineConfig);

  if (!watch) await build(config);
  const server = watch ? await (await createServer(config)).listen() : await preview(config);
  return { url: server.resolvedUrls!.local[0]!, close: () => server.close() };
}
