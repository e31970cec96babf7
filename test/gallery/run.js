// Runs each task in a fresh page, and compares what the tools reported with the application's own state.
// Usage: node run.js [--quick] [--verbose] [--only words] [library...]
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS, findBrowser } from '../support/browsers.js';
import { BUNDLING } from './bundling.js';

const QUICK = ['antd', 'bootstrap', 'sortable', 'editors'];
const PAGES_AT_ONCE = 3;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: 'boolean' }, verbose: { type: 'boolean' }, only: { type: 'string', default: '' } },
});
const all = readdirSync(new URL('libraries', import.meta.url)).map((file) => file.replace('.jsx', ''));
const libraries = positionals.length ? positionals : flags.quick ? QUICK : all;

async function bundle(library) {
  const { outputFiles } = await build({
    stdin: {
      contents: `import tasks from './libraries/${library}.jsx'; import { stage } from './stage.js'; stage(tasks);`,
      resolveDir: import.meta.dirname,
    },
    ...BUNDLING,
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [path.split('.').at(-1), text]));
}

async function serve({ js, css = '' }) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="stylesheet" href="/page.css">
    <body><main style="width:520px;margin:40px"></main><script src="/page.js"></script>`;
  const files = { '/': ['text/html', html], '/page.js': ['text/javascript', js], '/page.css': ['text/css', css] };
  const server = createServer(({ url }, response) => {
    if (!files[url]) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': files[url][0], 'cache-control': 'max-age=600' }).end(files[url][1]);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

/** A task that must be refused passes only if nothing changed and the error says what it should. */
function judge({ state, wanted, refusal, claim, report }) {
  const isRight = isDeepStrictEqual(state, wanted);
  if (refusal) return claim === 'done' ? 'FALSE SUCCESS' : isRight && report.includes(refusal) ? 'passed' : 'failed';
  if (claim === 'done') return isRight ? 'passed' : 'FALSE SUCCESS';
  return isRight ? 'false failure' : 'failed';
}

async function runLibrary(browser, library) {
  const site = await serve(await bundle(library));
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const pages = await Promise.all(Array.from({ length: PAGES_AT_ONCE }, () => context.newPage()));
  await pages[0].goto(site.url);
  const waiting = (await pages[0].evaluate(() => window.taskNames)).filter((name) => name.match(flags.only));
  const verdicts = [];
  const work = async (page) => {
    for (let name; (name = waiting.shift());) {
      await page.goto(site.url);
      const outcome = await page.evaluate((name) => window.runTask(name), name);
      const verdict = judge(outcome);
      verdicts.push(verdict);
      if (verdict !== 'passed' && (!outcome.isGap || verdict === 'FALSE SUCCESS')) process.exitCode = 1;
      if (verdict === 'passed' && !flags.verbose) continue;
      const [state, wanted] = [outcome.state, outcome.wanted].map((value) => JSON.stringify(value));
      console.log(`\n${library}, ${name}: ${verdict}. State ${state}, wanted ${wanted}\n${outcome.transcript}`);
    }
  };
  await Promise.all(pages.map(work)).finally(() => context.close().then(site.close));
  const count = (verdict) => verdicts.filter((other) => other === verdict).length;
  return { library, tasks: verdicts.length, passed: count('passed'), falseSuccesses: count('FALSE SUCCESS') };
}

const browser = await chromium.launch({ executablePath: findBrowser(), args: CHROMIUM_FLAGS });
const rows = [];
try {
  for (const library of libraries) rows.push(await runLibrary(browser, library));
} finally {
  await browser.close();
}
console.table(rows);
