// Times opening, appending, searching, importing and exporting in Chromium: node --import tsx test/bench/history/main.ts
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { CHROMIUM_FLAGS, findBrowser } from '../../support/browsers.js';
import { startSite } from '../../support/site.ts';

const ROUNDS = 5;
const SHAPES = [
  ['latin', 1000, 50],
  ['latin', 5, 10_000],
  ['latin', 5000, 10],
  ['chinese', 1000, 50],
];

const PAGE = `<!doctype html><html lang="en"><title>History</title>
<script type="module" src="/agent-chat/agent-chat.js"></script>
<agent-chat endpoint="/api"></agent-chat>
<script type="module">
  window.chat = document.querySelector('agent-chat');
  chat.user = location.search;
  const longTasks = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  const tasks = [];
  longTasks.observe({ type: 'longtask' });
  const nextTask = () => new Promise((resolve) => setTimeout(resolve, 20));
  window.timed = async (work) => {
    await nextTask();
    const start = performance.now();
    const result = await work();
    const ms = performance.now() - start;
    await nextTask();
    const during = [...tasks, ...longTasks.takeRecords()].filter((task) => task.startTime + task.duration > start);
    return { ms, result, longest: Math.max(0, ...during.map((task) => task.duration)) };
  };
</script>`;

const script = (code) => () => new Response(code, { headers: { 'content-type': 'text/javascript' } });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const round = (value) => Number(value.toPrecision(3));

/** The store alone, which the widget does not export. */
async function storeScripts() {
  const input = fileURLToPath(new URL('../../../src/history/stores.ts', import.meta.url));
  const rolldownOptions = { input, preserveEntrySignatures: 'strict', output: { entryFileNames: 'store.js' } };
  const { output } = await build({ configFile: false, logLevel: 'error', build: { write: false, rolldownOptions } });
  return Object.fromEntries(output.map(({ fileName, code }) => [`/${fileName}`, script(code)]));
}

const corpus = script(readFileSync(new URL('corpus.js', import.meta.url), 'utf8'));
const site = await startSite({ '/': PAGE, '/corpus.js': corpus, ...(await storeScripts()) });
// A profile on disk, since a private one keeps IndexedDB in memory.
const profile = mkdtempSync(join(tmpdir(), 'agent-chat-profile-'));
const context = await chromium.launchPersistentContext(profile, {
  executablePath: findBrowser(),
  args: CHROMIUM_FLAGS,
});
let page;

/** In a new tab, so that no heap or compiled code carries over. */
async function load(user) {
  const previous = page;
  page = await context.newPage();
  await previous?.close();
  await page.goto(`${site.origin}/?${user}`);
}

async function seed(user, language, threads, length) {
  await load(user);
  return page.evaluate(`import('/corpus.js').then(async ({ createCorpus }) => {
    const corpus = createCorpus('${language}');
    const threads = corpus.threads(${threads}, ${length});
    const queries = [corpus.word(30_000), corpus.word(3), corpus.word(9)[0], [40, 300, 2000].map(corpus.word).join(' '), 'zzqx'];
    return { ...(await timed(() => chat.threads.import(threads))), queries };
  })`);
}

async function opening(length) {
  const [id] = (await seed(`open${length}`, 'latin', 1, length)).result;
  const times = [];
  for (let count = 0; count < ROUNDS; count++) {
    await load(`open${length}`);
    await page.evaluate('chat.open = true; chat.threads.create()');
    await page.locator('[part~=input]').waitFor();
    const { ms } = await page.evaluate(`timed(async () => {
      await chat.threads.open('${id}');
      do await new Promise(requestAnimationFrame);
      while (!chat.shadowRoot.querySelector('[part~=assistant-message] p'));
    })`);
    times.push(ms);
    await page.evaluate('chat.threads.create()');
  }
  await page.evaluate(`chat.threads.open('${id}')`);
  const devTools = await context.newCDPSession(page);
  await devTools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devTools.send('Runtime.getHeapUsage');

  const appends = await page.evaluate(`import('/store.js').then(async ({ openBrowserStore }) => {
    const store = openBrowserStore({ user: location.search }, {}).records;
    let thread = await store.thread('${id}');
    const times = [];
    for (let count = 0; count < 500; count++) {
      const start = performance.now();
      const entry = { type: 'notice', kind: 'context', text: 'word '.repeat(60), id: thread.size, parent: thread.head, at: 0 };
      thread = { ...thread, revision: thread.revision + 1, size: thread.size + 1, head: entry.id };
      if (!(await store.write(thread, [entry]))) throw new Error('The write was refused.');
      times.push(performance.now() - start);
    }
    return times;
  })`);
  return {
    'open, ms': round(median(times)),
    'page heap, MB': round(usedSize / 1e6),
    'append, ms': round(median(appends)),
  };
}

async function searching(shape) {
  const user = shape.join('-');
  const imported = await seed(user, ...shape);
  const [first, later] = [[], []];
  const search = (query) => page.evaluate(`timed(() => chat.threads.search(${JSON.stringify(query)}))`);
  for (const query of imported.queries) {
    await load(user);
    // The visitor has opened the panel, but no search code or index is loaded.
    await page.evaluate('chat.threads.create()');
    first.push(await search(query));
    later.push(await search(query));
  }
  if (first.filter(({ result }) => result.length).length < 3) throw new Error('The searches found too little.');
  const exported = await page.evaluate('timed(async () => void (await chat.threads.export()))');
  const spread = (runs) =>
    [median, (all) => Math.max(...all)].map((pick) => Math.round(pick(runs.map(({ ms }) => ms)))).join(' / ');
  return {
    'first search, ms (median / worst)': spread(first),
    'next search': spread(later),
    'long task, ms': Math.max(...[...first, ...later].map(({ longest }) => longest)),
    'import, s (long task, ms)': `${round(imported.ms / 1000)} (${imported.longest})`,
    'export, s': round(exported.ms / 1000),
  };
}

try {
  console.table({ '100 messages': await opening(100), '10,000 messages': await opening(10_000) });
  const rows = {};
  for (const shape of SHAPES) rows[`${shape[1]} × ${shape[2]}, ${shape[0]}`] = await searching(shape);
  console.table(rows);
  console.log(
    `${cpus().length} × ${cpus()[0].model}, load ${round(loadavg()[0])}, Chromium ${context.browser().version()}`,
  );
} finally {
  await context.close();
  await site.close();
  rmSync(profile, { recursive: true, force: true });
}
