import { randomId } from '../../../src/common/random-id.ts';
import { remoteHistory } from '../../../src/history.ts';
import { startSite } from '../../support/site.ts';

const pageWith = (attributes) => `<!doctype html><html lang="en"><title>Shop</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<script type="module" src="/agent-chat/agent-chat.js"></script>
<button onclick="fetch('/tool?buy', { method: 'POST' })">Buy now</button>
<agent-chat endpoint="/api" allow="look_up ship history.read" ask="pay" open ${attributes}></agent-chat>
<script type="module">
  window.chat = document.querySelector('agent-chat');
  const tool = (name, readOnly) => ({
    name, readOnly, description: name, inputSchema: { type: 'object' },
    execute: async () => (await fetch('/tool?' + name, { method: 'POST' })).text(),
  });
  chat.tools = [tool('look_up', true), tool('ship'), tool('pay')];
</script>`;

/**
 * A site for one test, whose `/history` is `history` unless it is down. Its tools call the server, which counts them. A
 * page's query gives the element's attributes. An uncaught error on any device fails the test.
 */
export async function openShop(t, history, turns, routes = {}) {
  const shop = { account: randomId(), executed: [], isDown: false };
  const errors = [];
  const site = await startSite(
    {
      '/'({ url }) {
        const attributes = [...new URL(url).searchParams].map(([name, value]) => `${name}="${value}"`);
        return new Response(pageWith(attributes.join(' ')), { headers: { 'content-type': 'text/html' } });
      },
      '/history': (request) => (shop.isDown ? new Response(null, { status: 502 }) : history(request)),
      '/tool'({ url }) {
        shop.executed.push(new URL(url).search.slice(1));
        return new Response('ok');
      },
      ...routes,
    },
    turns,
  );
  const contexts = [];
  t.after(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    await site.close();
    if (errors.length) throw errors[0];
  });
  const recordsOf = (account) =>
    remoteHistory({ url: `${site.origin}/history`, headers: { cookie: `account=${account}` } });

  return Object.assign(shop, {
    model: site.model,
    recordsOf,
    /** The entries of an account's latest thread, as the server has them. */
    async stored(account = shop.account) {
      const [thread] = await recordsOf(account).threads();
      return thread ? recordsOf(account).entries(thread.id, 0, thread.size) : [];
    },
    /** A fresh browser profile, signed in. */
    async device(browser, options = {}) {
      const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
      contexts.push(context);
      context.setDefaultTimeout(30_000);
      context.on('weberror', (error) => errors.push(error.error()));
      const device = {
        context,
        signInAs: (account) => context.addCookies([{ name: 'account', value: account, url: site.origin }]),
        async visit(attributes = { user: shop.account, 'history-url': '/history' }) {
          if (!device.page || device.page.isClosed()) device.page = await context.newPage();
          await device.page.goto(`${site.origin}/?${new URLSearchParams(attributes)}`);
          await device.page.locator('[part~=transcript]').waitFor();
          return device;
        },
        button: (name) => device.page.getByRole('button', { name, exact: true }),
        press: (name) => device.button(name).click(),
        sees: (text) => device.page.locator('agent-chat').getByText(text).first().waitFor(),
        async say(text) {
          await device.page.locator('[part~=input]').fill(text);
          await device.page.keyboard.press('Enter');
        },
        async openLatest() {
          await device.press('Chats');
          await device.page.locator('.thread .open').first().click();
        },
      };
      await device.signInAs(shop.account);
      return device;
    },
  });
}
