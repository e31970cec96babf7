// Measures history on PostgreSQL against its three targets: npm run bench:history-server [-- --small]
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { createHistoryHandler } from '../../../src/history-server.ts';
import { authorize } from '../../history/remote/authorize.js';
import { startPostgres, withoutPostgres } from '../../support/postgres.ts';
import { launchChromium } from '../../support/site.ts';
import { measureAppends, seed } from './appends.ts';
import { measureOpening, measureSteps } from './browser.ts';

if (withoutPostgres) throw new Error(withoutPostgres);
const { values } = parseArgs({ options: { small: { type: 'boolean' } } });
/** `--small` only shows that it runs. */
const size = values.small
  ? { entries: 20_000, rounds: 1, steps: 3, seconds: 1 }
  : { entries: 1_000_000, rounds: 9, steps: 30, seconds: 4 };

const postgres = await startPostgres({ durable: true });
// A visitor here appends far faster than a person's chat does.
const history = createHistoryHandler({ database: postgres.url, authorize, limits: { requestsPerMinute: 1e6 } });
try {
  await history.ready();
  const version = await seed(postgres.url, size.entries);
  const browser = await launchChromium();
  console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`);
  console.log(`PostgreSQL ${version} with fsync on and ${size.entries} entries, Chromium ${browser.version()}`);
  try {
    console.log('\nOpening a thread on a device that has never seen it');
    console.table(await measureOpening(browser, history, size));
    console.log("\nMilliseconds from the model's call to the next request, with a tool that returns at once");
    console.table(await measureSteps(browser, history, size));
  } finally {
    await browser.close();
  }
  console.log('\nAppends a second, by 200 visitors at once');
  console.table(await measureAppends(postgres.url, history, size));
} finally {
  await history.close();
  await postgres.close();
}
