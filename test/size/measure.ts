import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { launchChromium, startSite } from '../support/site.ts';
import { buildViteApp } from './vite-app.ts';

const markup = (firstLine = '') => `<agent-chat endpoint="/api" allow="look_up"></agent-chat>
<script type="module">
  ${firstLine}
  const inputSchema = { type: 'object', properties: { id: { type: 'number' } }, required: ['id'] };
  document.querySelector('agent-chat').addTool({ name: 'look_up', description: 'Finds an order.', inputSchema, execute: () => 'ok' });
</script>`;
const REPLY =
  '## Order\n\nIt has **shipped**: [track it](https://post.test/1).\n\n- one\n- two\n\n| a | b |\n| - | - |\n| 1 | 2 |';

/** The ways in which a site can load the widget. Each gives the site's pages. */
export const EMBEDDINGS = {
  'by script tag': () => ({
    '/': `<!doctype html><html lang="en"><script type="module" src="/agent-chat/agent-chat.js"></script>${markup()}`,
  }),
  'in a Vite app': async () => {
    const app = await buildViteApp(markup);
    const headers = { 'content-type': 'text/javascript' };
    const assets = readdirSync(join(app, 'assets')).map((name) => [
      `/assets/${name}`,
      () => new Response(readFileSync(join(app, 'assets', name)), { headers }),
    ]);
    return { '/': readFileSync(join(app, 'index.html'), 'utf8'), ...Object.fromEntries(assets) };
  },
};

/** The gzipped size of each script that a visitor really downloads: until the launcher shows, and until a reply. */
export async function measureDownloads(embedding) {
  const site = await startSite(await EMBEDDINGS[embedding](), [
    { calls: [{ name: 'look_up', args: { id: 1 } }] },
    REPLY,
  ]);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const scripts = [];
    const sizes = async () => Object.fromEntries(await Promise.all(scripts.map(sizeOf)));
    page.on('request', (request) => request.url().endsWith('.js') && scripts.push(request));
    await page.goto(site.origin, { waitUntil: 'networkidle' });
    await page.locator('[part~=launcher]').waitFor();
    const launcher = await sizes();
    await page.locator('[part~=launcher]').click();
    await page.locator('[part~=input]').fill('Where is my order?');
    await page.keyboard.press('Enter');
    await page.locator('[part~=panel][data-status=idle] table').waitFor();
    await page.getByRole('link', { name: 'track it' }).waitFor();
    return { launcher, reply: await sizes() };
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}

async function sizeOf(request) {
  return [basename(request.url()), gzipSync(await (await request.response()).body(), { level: 9 }).length];
}

export const total = (sizes) => Object.values(sizes).reduce((sum, size) => sum + size, 0);
