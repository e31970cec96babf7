// The child process that `launchModel` starts. It takes its settings as its argument, and sends
// each status to its parent.
import { createApp } from './chat/app.ts';
import { listen } from './chat/listen.ts';
import { loadEngine } from './llama.ts';
import type { Settings } from './settings.ts';
import type { ModelStatus } from './status.ts';
import { obtainWeights } from './weights/obtain.ts';

function report(status: ModelStatus): void {
  if (process.connected) process.send?.(status);
}

// The channel closes however the parent ends. Leaving through `exit` releases any lock.
for (const event of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(event, () => process.exit());
if (!process.connected) process.exit();

try {
  const settings: Settings = JSON.parse(process.argv[2]!);
  const model = settings.source.name;
  const weights = await obtainWeights(settings, report);
  report({ state: 'loading', message: `Loading ${model}` });
  const engine = await loadEngine(weights, settings.threads).catch((cause: Error) => {
    throw new Error(`Could not load ${weights}: ${cause.message}`, { cause });
  });
  const { baseURL } = await listen(createApp(engine, model), settings.port);
  report({ state: 'ready', message: `${model} is ready`, baseURL, model });
} catch (error) {
  report({ state: 'failed', message: (error as Error).message });
}
