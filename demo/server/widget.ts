import { join } from 'node:path';
import { Hono } from 'hono';
import { build } from 'vite';
import { serveWidget } from '../../src/proxy/command/serve-widget.ts';

const CONFIG = join(import.meta.dirname, '../../vite.config.ts');

/** Serves the script-tag build where the Embed snippet points. It is built in `outDir` when it is first asked for. */
export function widgetRoute(outDir: string): Hono {
  let serving: ReturnType<typeof serveWidget> | undefined;
  return new Hono().get('/agent-chat/:file', async (context, next) => {
    serving ??= build({ configFile: CONFIG, logLevel: 'error', build: { outDir } }).then(() => serveWidget(outDir));
    return (await serving)(context, next);
  });
}
