import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildWidget, launchChromium, startSite } from '../support/site.ts';

const PAGE = `<!doctype html><html lang="en"><script type="module" src="/agent-chat/agent-chat.js"></script>
<agent-chat endpoint="/api" allow="look_up"></agent-chat>
<script type="module">
  const inputSchema = { type: 'object', properties: { id: { type: 'number' } }, required: ['id'] };
  document.querySelector('agent-chat').addTool({ name: 'look_up', description: 'Finds an order.', inputSchema, execute: () => 'ok' });
</script>`;
const REPLY = '## Order\n\nIt has **shipped**.\n\n- one\n- two\n\n| a | b |\n| - | - |\n| 1 | 2 |';

/** The gzipped size of each script that a visitor really downloads: until the launcher shows, and until a reply. */
export async function measureDownloads() {
  const site = await startSite({ '/': PAGE }, [{ calls: [{ name: 'look_up', args: { id: 1 } }] }, REPLY]);
  const [folder, browser] = await Promise.all([buildWidget(), launchChromium()]);
  try {
    const page = await browser.newPage();
    const sizes = {};
    page.on('request', (request) => {
      const file = basename(request.url());
      if (file.endsWith('.js')) sizes[file] = gzipSync(readFileSync(join(folder, file)), { level: 9 }).length;
    });
    await page.goto(site.origin, { waitUntil: 'networkidle' });
    await page.locator('[part~=launcher]').waitFor();
    const launcher = { ...sizes };
    await page.locator('[part~=launcher]').click();
    await page.locator('[part~=input]').fill('Where is my order?');
    await page.keyboard.press('Enter');
    await page.locator('[part~=panel][data-status=idle] table').waitFor();
    return { launcher, reply: { ...sizes } };
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}

export const total = (sizes) => Object.values(sizes).reduce((sum, size) => sum + size, 0);
