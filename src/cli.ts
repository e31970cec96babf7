#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import type { HistoryHandler, HistoryOptions } from './history-server.ts';
import { HELP, readConfig, type Config } from './proxy/command/config.ts';
import { startServer } from './proxy/command/server.ts';
import type { Counters } from './proxy/limits/counters.ts';

// Left alone, V8 lets the heap reach four times what is live, which under load is hundreds of megabytes.
setFlagsFromString('--heap-growing-percent=50');

async function openHistory({ history, proxy }: Config, counters?: Counters): Promise<HistoryHandler | undefined> {
  if (!history) return;
  const { createHistoryHandler } = await import('./history-server.ts');
  const origins = proxy.origins ?? Object.keys(proxy.policy ?? {});
  return createHistoryHandler({ ...history, authorize: proxy.authorize, origins, counters } as HistoryOptions);
}

try {
  const config = await readConfig(process.argv.slice(2), process.env);
  if (config === 'help') {
    console.log(HELP);
  } else {
    const widget = fileURLToPath(new URL('../browser/', import.meta.url));
    const server = await startServer(config, widget, (counters) => openHistory(config, counters));
    // A second signal finds no listener, and ends the process at once.
    const stop = (): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      void server.close();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
    console.log(`Listening on ${server.url}, with the endpoint at ${server.url}/api/agent`);
    if (config.history) console.log(`History is at ${server.url}/api/history`);
  }
} catch (error) {
  console.error(`agent-chat-proxy: ${(error as Error).message}`);
  process.exit(1);
}
