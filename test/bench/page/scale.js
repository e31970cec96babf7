// How each tool's time grows on generated pages of awkward shapes. Usage: node scale.js
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { isolatedContext, launch } from './lib/browser.js';
import { serve } from './lib/site.js';

const repeat = (count, html) => Array.from({ length: count }, (_, index) => html(index)).join('');
const shapes = {
  form: (n) => repeat(n, (i) => `<p><label for="f${i}">Field ${i}</label><input id="f${i}" value="v${i}"></p>`),
  table: (n) => `<table>${repeat(n, (i) => `<tr><td>Row ${i}<td>12<td>Oslo<td><button>Edit</button>`)}</table>`,
  shadow: (n) =>
    repeat(n, (i) => `<div><template shadowrootmode="open"><button><slot></slot></button></template>B${i}</div>`),
  nested: (n) => repeat(n / 100, () => `${'<div>'.repeat(100)}<a href="#">Deep</a>${'</div>'.repeat(100)}`),
  text: (n) => `<pre>${repeat(n * 5, (i) => `Line ${i} of a long log\n`)}</pre>`,
};

/** Runs in the page. */
async function timeTools() {
  const tools = Object.fromEntries(window.entry.pageTools().map((tool) => [tool.name, tool]));
  const context = { signal: new AbortController().signal, callId: 'bench', allows: () => true };
  const times = {};
  const time = async (label, name, args) => {
    const start = performance.now();
    const result = await tools[name].execute(args, context);
    times[label] = Math.round(performance.now() - start);
    return result;
  };
  const [ref] = /e\d+(?=\])/.exec(await time('viewportMs', 'page_read', { scope: 'viewport' }));
  await time('pageMs', 'page_read', { scope: 'page' });
  await time('findMs', 'page_find', { query: 'edit field 77' });
  await time('clickMs', 'page_click', { ref });
  return times;
}

const entry = fileURLToPath(new URL('../../../src/tools/page/index.ts', import.meta.url));
const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, globalName: 'entry' });
const browser = await launch();
const rows = [];
try {
  for (const [shape, html] of Object.entries(shapes)) {
    for (const size of [1000, 10_000]) {
      const site = await serve('.', { '/index.html': `<!doctype html><button>Go</button>${html(size)}` });
      const page = await (await isolatedContext(browser, site.origin)).newPage();
      await page.goto(`${site.origin}/index.html`);
      await page.addScriptTag({ content: outputFiles[0].text });
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      rows.push({ shape, size, ...(await page.evaluate(timeTools)) });
      await page.close();
      site.close();
    }
  }
} finally {
  await browser.close();
}
console.table(rows);
