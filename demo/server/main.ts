import { parseArgs } from 'node:util';
import { OTHER_MODELS } from '../model-info.ts';
import { runCommand, startBackend } from './command.ts';
import { demoHistory } from './history.ts';
import { serveDemo } from './site.ts';

await runCommand(async () => {
  const { values } = parseArgs({
    options: { port: { type: 'string', default: process.env.PORT || '5173' }, watch: { type: 'boolean' } },
  });
  const port = Number(values.port);
  if (!Number.isInteger(port) || port < 0 || port > 65_535) throw new Error(`"${values.port}" is not a port.`);

  const backend = startBackend(demoHistory());
  const { url } = await serveDemo(backend, { port, watch: values.watch });
  console.log(`\nThe demo is at ${url}\n`);

  const { state, text } = await backend.settled;
  if (state === 'failed') console.error(`There is no model to answer. ${text}\n${OTHER_MODELS}`);
  else console.log(`Using ${text}.`);
});
