// Time, size and recall of each adapter's snapshot on each corpus page.
// Usage: node snapshots.js [--pages a,b|main|huge|other] [--adapters a,b]    Results go to out/.
import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { adapters } from './adapters/index.js';
import { corpus } from './corpus.js';
import { launch, withPage } from './lib/browser.js';
import { chosen, median, round, save } from './lib/cli.js';
import { recall } from './lib/truth.js';

const RUNS = 3;
const LIMIT_MS = 30_000; // a slower snapshot is reported as timed out

/** One snapshot: elapsed time in the page, and the thread's CPU time, which machine load affects less. */
async function timeSnapshot(page, cdp) {
  const threadTime = async () =>
    (await cdp.send('Performance.getMetrics')).metrics.find((m) => m.name === 'ThreadTime').value;
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  const before = await threadTime();
  const ms = await page.evaluate(async () => {
    // The browser reports long tasks only for tasks of the page's own.
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    window.lastSnapshot = await window.subject.snapshot();
    return performance.now() - start;
  });
  return { ms, cpuMs: ((await threadTime()) - before) * 1000 };
}

async function measure(page) {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable');
  const { elements, innerText } = await page.evaluate(() => ({
    elements: document.querySelectorAll('*').length,
    innerText: document.body.innerText,
  }));
  await page.evaluate(() => {
    window.longTasks = 0;
    new PerformanceObserver((list) => (window.longTasks += list.getEntries().length)).observe({ type: 'longtask' });
  });
  const first = await Promise.race([timeSnapshot(page, cdp), sleep(LIMIT_MS, null, { ref: false })]);
  if (!first) return { text: '', elements, timedOut: true };
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await timeSnapshot(page, cdp));
  const text = await page.evaluate(() => window.lastSnapshot);
  return {
    text,
    elements,
    textTokens: countTokens(innerText),
    firstMs: round(first.ms),
    ms: round(median(runs.map((run) => run.ms))),
    cpuMs: round(median(runs.map((run) => run.cpuMs))),
    longTasks: await page.evaluate(() => window.longTasks),
    chars: text.length,
    tokens: countTokens(text),
    ...(await recall(cdp)), // last, because it switches the accessibility tree on
  };
}

function total(group) {
  const sum = (key) => round(group.reduce((result, row) => result + (row[key] ?? 0), 0));
  const [{ set, adapter }] = group;
  if (group.some((row) => row.timedOut)) return { set, adapter, tokens: 'timed out' };
  return {
    set,
    adapter,
    pages: group.length,
    tokens: sum('tokens'),
    cpuMs: sum('cpuMs'),
    longTasks: sum('longTasks'),
    listed: `${sum('found')}/${sum('controls')}`,
    listedOnScreen: `${sum('foundOnScreen')}/${sum('onScreen')}`,
  };
}

const [pages, subjects] = [chosen('pages', corpus), chosen('adapters', adapters)];
const browser = await launch();
const rows = [];
try {
  for (const entry of pages) {
    for (const adapter of subjects) {
      const { text, ...result } = await withPage(browser, entry, adapter, measure);
      rows.push({ set: entry.set, page: entry.id, adapter: adapter.id, ...result });
      save(`${entry.id}.${adapter.id}.txt`, text);
      console.error(`${entry.id} ${adapter.id}`);
    }
  }
} finally {
  await browser.close();
  save('snapshots.json', rows);
}
console.table(rows, [
  'page',
  'adapter',
  'tokens',
  'cpuMs',
  'firstMs',
  'longTasks',
  'controls',
  'found',
  'onScreen',
  'foundOnScreen',
]);
const groups = new Map();
for (const row of rows) groups.set(row.set + row.adapter, [...(groups.get(row.set + row.adapter) ?? []), row]);
console.table([...groups.values()].map(total));
