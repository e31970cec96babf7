// npm run bench:site -- [--set tuning|more-tuning|held-out] [--site NAME] [--index ours|pagefind|none] [--time] [--misses] [--rebuild]
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { runIndexCommand } from '../../../src/indexer/command.ts';
import { buildWidget, launchChromium } from '../../support/site.ts';
import { listen } from '../../support/server.ts';
import { CACHE, obtain, SITES } from './sites.ts';

const { values: options } = parseArgs({
  options: {
    set: { type: 'string', default: 'held-out' },
    site: { type: 'string' },
    index: { type: 'string', default: 'ours' },
    time: { type: 'boolean' },
    misses: { type: 'boolean' },
    rebuild: { type: 'boolean' },
  },
});

const questions = readFileSync(new URL(`${options.set}.txt`, import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line && !line.startsWith('#'))
  .map((line) => line.split(' | '))
  .map(([site, query, pages]) => ({ site, query, right: pages.split(' ') }));

/** Builds our index and the one that Pagefind's own command makes, and serves both beside the pages, with gzip. */
async function serve(name) {
  const pages = obtain(name);
  const indexes = { ours: join(CACHE, name, 'ours'), pagefind: join(CACHE, name, 'pagefind') };
  if (options.rebuild || !existsSync(indexes.ours)) await runIndexCommand([pages, '--out', indexes.ours]);
  if (!existsSync(indexes.pagefind)) {
    execFileSync('npx', [
      'pagefind',
      '--site',
      pages,
      '--output-path',
      indexes.pagefind,
      '--force-language',
      SITES[name].language,
    ]);
  }
  const folders = { 'agent-chat': await buildWidget(), pagefind: indexes[options.index], plain: indexes.pagefind };
  const blank = `<!doctype html><html lang="${SITES[name].language}"><meta charset="utf-8"><title>Bench</title>
    <script type="module" src="/agent-chat/agent-chat.js"></script><agent-chat allow="site.read" history="memory"></agent-chat>`;
  const site = { bytes: 0 };
  const server = await listen((request) => {
    const { pathname, origin } = new URL(request.url);
    if (pathname === '/bench') return new Response(blank, { headers: { 'content-type': 'text/html' } });
    if (pathname === '/sitemap.xml') return sitemapOf(pages, origin);
    const [, top, ...rest] = decodeURIComponent(pathname.replace(/\/$/, '/index.html')).split('/');
    const file = top in folders ? folders[top] && join(folders[top], ...rest) : join(pages, top, ...rest);
    if (!file || !existsSync(file)) return new Response(null, { status: 404 });
    const type = { js: 'text/javascript', html: 'text/html; charset=utf-8', json: 'application/json' }[
      file.split('.').pop()
    ];
    // Pagefind's own files are compressed already.
    const body = type ? gzipSync(readFileSync(file)) : readFileSync(file);
    site.bytes += body.length;
    return new Response(body, { headers: type ? { 'content-type': type, 'content-encoding': 'gzip' } : {} });
  });
  return Object.assign(site, server);
}

function sitemapOf(pages, origin) {
  const files = readdirSync(pages, { recursive: true }).filter((file) => file.endsWith('.html'));
  return new Response(files.map((file) => `${origin}/${file}`).join('\n'), {
    headers: { 'content-type': 'text/plain' },
  });
}

/** Runs in the page: has a stand-in for the model pass the question to `site_search`, word for word. */
async function ask(query) {
  const chat = document.querySelector('agent-chat');
  let step = 0;
  const calls = query
    ? [{ id: crypto.randomUUID(), name: 'site_search', arguments: JSON.stringify({ query }), complete: true }]
    : [];
  chat.model = { respond: async () => ({ text: 'Done.', reasoning: '', calls: step++ ? [] : calls }) };
  const longTasks = [];
  const observer = new PerformanceObserver((list) => longTasks.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });
  await chat.send('Go');
  await new Promise((resolve) => setTimeout(resolve));
  longTasks.push(...observer.takeRecords());
  observer.disconnect();
  if (!query) return;
  const call = chat.agent.view.items.findLast((item) => item.calls?.length)?.calls[0];
  if (!call?.data) throw new Error(JSON.stringify(call ?? chat.agent.view.items.at(-1)));
  return {
    urls: call.data.passages.map(({ url }) => url),
    ms: call.durationMs,
    longTasks: longTasks.length,
    length: call.result.length,
  };
}

async function askPlainPagefind(query) {
  const { results } = await (await import('/plain/pagefind.js')).search(query);
  return Promise.all(results.slice(0, 5).map(async (result) => (await result.data()).url));
}

const isRight = (urls, right) =>
  urls.some((url) =>
    right.includes(
      url
        .replace(/#.*/, '')
        .replace(/\/$/, '/index')
        .slice(1)
        .replace(/\.html$/, ''),
    ),
  );
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const spread = (numbers, unit) =>
  `median ${Math.round(median(numbers))} ${unit}, most ${Math.round(Math.max(...numbers))} ${unit}`;

async function open(browser, site) {
  const page = await browser.newPage();
  // tsx names functions through this helper, which the page does not have.
  await page.addInitScript('globalThis.__name = (value) => value');
  await page.goto(`${site.origin}/bench`);
  await page.evaluate(ask, '');
  return page;
}

/** Each question is the first search of a new visitor. */
async function measureRecall(browser, site, asked) {
  const rows = [];
  for (const { query, right } of asked) {
    const page = await open(browser, site);
    const before = site.bytes;
    const { urls, length } = await page.evaluate(ask, query);
    const kB = (site.bytes - before) / 1000;
    const plain = await page.evaluate(askPlainPagefind, query);
    rows.push({
      ours: isRight(urls, right),
      first: isRight(urls.slice(0, 1), right),
      plain: isRight(plain, right),
      kB,
      length,
    });
    if (options.misses && !rows.at(-1).ours) console.log(`  missed: ${query}\n    ${urls.join(' ')}`);
    await page.close();
  }
  const hits = (key) => `${rows.filter((row) => row[key]).length}/${rows.length}`;
  const column = (key) => rows.map((row) => row[key]);
  return `in the first five ${hits('ours')} (first ${hits('first')}), plain Pagefind ${hits('plain')}; first search ${spread(column('kB'), 'kB')}; result ${spread(column('length'), 'characters')}`;
}

/** After one search, each question is new to the page, so its part of the index and its pages are still to be fetched. */
async function measureTime(browser, site, asked) {
  const page = await open(browser, site);
  await page.evaluate(ask, 'introduction');
  const rows = [];
  for (const { query } of asked) rows.push(await page.evaluate(ask, query));
  await page.close();
  return `a later search ${spread(
    rows.map(({ ms }) => ms),
    'ms',
  )}; long tasks ${rows.reduce((sum, row) => sum + row.longTasks, 0)}`;
}

const browser = await launchChromium();
try {
  for (const name of options.site ? [options.site] : Object.keys(SITES)) {
    const site = await serve(name);
    const asked = questions.filter((question) => question.site === name);
    console.log(
      `${name}: ${await (options.time ? measureTime : measureRecall)(browser, site, asked).finally(site.close)}`,
    );
  }
} finally {
  await browser.close();
}
