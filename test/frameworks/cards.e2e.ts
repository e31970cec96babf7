import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { compile } from 'svelte/compiler';
import { build } from 'vite';
import { launchChromium, startSite } from '../support/site.ts';

const browser = await launchChromium();
after(() => browser.close());

const svelte = {
  name: 'svelte',
  transform: (code, id) => (id.endsWith('.svelte') ? compile(code, { filename: id }).js : null),
};
const { output } = await build({
  configFile: false,
  logLevel: 'error',
  plugins: [svelte],
  build: {
    write: false,
    assetsDir: '',
    rolldownOptions: {
      input: ['react', 'vue', 'svelte'].map((name) => join(import.meta.dirname, 'apps', `${name}-app.js`)),
      output: { entryFileNames: '[name].js' },
    },
  },
});
const script = (code) => () => new Response(code, { headers: { 'content-type': 'text/javascript' } });
const scripts = Object.fromEntries(output.map(({ fileName, code }) => [`/${fileName}`, script(code)]));

for (const name of ['react', 'vue', 'svelte']) {
  it(`a card in ${name} has the app's context, styles and state, and one that throws harms only itself`, async (t) => {
    const html = `<!doctype html><style>.total { color: rgb(1, 2, 3) }</style><div id="app"></div><script type="module" src="/${name}-app.js"></script>`;
    const turn = {
      calls: [
        { name: 'total', args: { fail: true } },
        { name: 'total', args: { of: 'mugs' } },
      ],
    };
    const site = await startSite({ '/': html, ...scripts }, [turn, 'Done.']);
    t.after(() => site.close());
    const page = await browser.newPage();
    await page.goto(site.origin);
    await page.locator('[part~=input]').fill('Total?');
    await page.keyboard.press('Enter');
    const card = (text) => page.getByRole('button', { name: text, exact: true });
    await card('mugs: half EUR, pressed 0').click();
    await page.evaluate(() => window.finish());
    await card('mugs: 12 EUR, pressed 1').waitFor();
    await page.getByText('Done.').first().waitFor();
    assert.equal(await card('mugs: 12 EUR, pressed 1').evaluate((it) => getComputedStyle(it).color), 'rgb(1, 2, 3)');

    // The tool is not there after the reload.
    await page.goto(`${site.origin}/#without-tool`);
    await page.reload();
    await card('mugs: 12 EUR, pressed 0').waitFor();
    await page.getByRole('button', { name: 'New chat' }).click();
    await page.waitForFunction(() => !document.querySelector('agent-chat').children.length);
  });
}

it("an interface of one's own runs the loop without downloading the panel", async (t) => {
  const html =
    '<script type="module" src="/agent-chat/agent-chat.js"></script><agent-chat endpoint="/api"></agent-chat>';
  const site = await startSite({ '/': html }, ['Hello.']);
  t.after(() => site.close());
  const page = await browser.newPage();
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.goto(site.origin);
  const seen = await page.evaluate(async () => {
    const { agent } = document.querySelector('agent-chat');
    const statuses = new Set([agent.view.status]);
    agent.subscribe(() => statuses.add(agent.view.status));
    await agent.send('Hi');
    return [statuses.has('running'), agent.view.items.map(({ text }) => text), (await agent.threads.list()).length];
  });
  assert.deepEqual(seen, [true, ['Hi', 'Hello.'], 1]);
  assert.doesNotMatch(requested.join(), /panel/);
});
