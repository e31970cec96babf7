#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { HELP, readConfig } from './proxy/command/config.ts';
import { startServer } from './proxy/command/server.ts';

// Left alone, V8 lets the heap reach four times what is live, which under load is hundreds of megabytes.
setFlagsFromString('--heap-growing-percent=50');

try {
  const config = await readConfig(process.argv.slice(2), process.env);
  if (config === 'help') {
    console.log(HELP);
  } else {
    const server = await startServer(config, fileURLToPath(new URL('../browser/', import.meta.url)));
    // A second signal finds no listener, and ends the process at once.
    const stop = (): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      void server.close();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
    console.log(`Listening on ${server.url}, with the endpoint at ${server.url}/api/agent`);
  }
} catch (error) {
  console.error(`agent-chat-proxy: ${(error as Error).message}`);
  process.exit(1);
}
