import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../support/browsers.js';
import { startMock } from './mock.js';

/** One run: a new mock, a new browser and a new on-disk profile (so IndexedDB is not memory-backed). */
export async function runOnce({ name, adapter }, scenario, measure, options) {
  const out = {};
  const notes = new Set();
  const mock = await startMock(fileURLToPath(adapter.root), adapter.wire);
  const profile = await mkdtemp(join(tmpdir(), 'chat-bench-'));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser(),
    viewport: { width: 1000, height: 720 },
    serviceWorkers: 'block',
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--no-first-run',
      '--disable-quic',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
  try {
    await context.route(
      (url) => url.origin !== mock.origin,
      (route) => {
        notes.add(`blocked ${route.request().url()}`);
        return route.abort();
      },
    );
    await context.addInitScript({ path: fileURLToPath(new URL('probe.js', import.meta.url)) });
    const [page] = context.pages();
    page.on('pageerror', (error) => notes.add(`page error: ${error.message.slice(0, 200)}`));
    page.on('console', (line) => line.type() === 'error' && notes.add(`console: ${line.text().slice(0, 200)}`));
    await page.goto(mock.origin);
    const cdp = await context.newCDPSession(page);
    await cdp.send('Performance.enable', { timeDomain: 'threadTicks' }); // CPU time, not wall time.
    await sleep(700); // Let the browser finish starting.
    if (options.profile) await cdp.send('Profiler.enable').then(() => cdp.send('Profiler.start'));
    await Promise.race([
      measure({ page, cdp, mock, adapter }, out),
      sleep(options.cap * 1000, null, { ref: false }).then(() => {
        throw new Error(`capped at ${options.cap} s`);
      }),
    ]).catch((error) => notes.add(error.message.slice(0, 200)));
    const file = `${name.replace(':', '-')}.${scenario}`;
    if (options.profile) {
      await writeFile(
        join(options.profile, `${file}.cpuprofile`),
        JSON.stringify((await cdp.send('Profiler.stop')).profile),
      );
    }
    if (options.shots) {
      const path = join(options.shots, `${file}.png`);
      await page.screenshot({ path, timeout: 3000 }).catch(() => notes.add('no screenshot'));
    }
    return { values: { ...out }, notes: [...notes], load: loadavg()[0] };
  } finally {
    await context.close();
    mock.close();
    await rm(profile, { recursive: true, force: true, maxRetries: 3 });
  }
}
