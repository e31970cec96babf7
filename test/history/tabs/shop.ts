import { launchChromium, startSite } from '../../support/site.ts';
import { until } from '../support.ts';

/** Its tools call the server, which counts them. They are registered late, as an application's are. */
const SHOP = `<!doctype html><html lang="en"><title>Shop</title>
<script type="module" src="/agent-chat/agent-chat.js"></script>
<agent-chat endpoint="/api" allow="look_up ship history.read" ask="pay" user="ana"></agent-chat>
<script type="module">
  window.chat = document.querySelector('agent-chat');
  addEventListener('pageshow', (event) => (window.restored = event.persisted));
  const tool = (name, readOnly) => ({
    name, readOnly, description: name, inputSchema: { type: 'object' },
    execute: async (_, { signal }) => (await fetch('/tool?' + name, { method: 'POST', signal })).text(),
  });
  setTimeout(() => {
    chat.tools = [tool('look_up', true), tool('ship'), tool('pay')];
    window.ready = true;
  }, 150);
</script>`;

export const call = (name, args) => ({ calls: [{ name, args }] });
export const unfinished = (text) => ({ text, hold: new Promise(() => {}) });

/** Playwright turns the back/forward cache off unless told not to. */
export const launch = () => launchChromium({ ignoreDefaultArgs: ['--disable-back-forward-cache'] });

/** A site and a fresh browser profile that last for one test. An uncaught error in any tab fails it. */
export async function openShop(t, browser, turns, host = '127.0.0.1') {
  const executed = [];
  const held = new Map();
  const errors = [];
  const site = await startSite(
    {
      '/': SHOP,
      '/cart': SHOP,
      '/elsewhere': '<!doctype html><title>No widget</title>',
      async '/tool'(request) {
        const name = new URL(request.url).search.slice(1);
        executed.push(name);
        await held.get(name);
        return new Response(`${name} ok`);
      },
    },
    turns,
  );
  const context = await browser.newContext();
  context.setDefaultTimeout(20_000);
  context.on('weberror', (error) => errors.push(error.error()));
  t.after(async () => {
    await context.close();
    await site.close();
    if (errors.length) throw errors[0];
  });
  const origin = `http://${host}:${site.port}`;
  return {
    origin,
    executed,
    model: site.model,
    /** What the model was last told of each call: its result, or the code of its error. */
    results: () =>
      site.model.requests
        .at(-1)
        .messages.filter(({ role }) => role === 'tool')
        .map(({ content }) => (content.startsWith('{"is_error"') ? JSON.parse(content).code : content)),
    /** Keeps calls of a tool running until the returned function is called. */
    hold(name) {
      let release;
      held.set(name, new Promise((resolve) => (release = resolve)));
      return release;
    },
    whenExecuted: (count) => until(() => executed.length >= count),
    async openTab() {
      const page = await context.newPage();
      await page.goto(origin);
      await page.waitForFunction('window.ready');
      return tabOf(page, origin);
    },
  };
}

function tabOf(page, origin) {
  const [input, transcript] = ['input', 'transcript'].map((part) => page.locator(`[part~=${part}]`));
  const button = (name) => page.getByRole('button', { name, exact: true });
  const devTools = async (method, parameters) => (await page.context().newCDPSession(page)).send(method, parameters);
  const open = async () => {
    await page.evaluate('chat.open = true');
    await input.waitFor();
  };
  return {
    page,
    input,
    transcript,
    button,
    open,
    press: (name) => button(name).click(),
    sees: (text) => transcript.getByText(text).first().waitFor(),
    isIdle: () => page.locator('[part~=stop]').waitFor({ state: 'hidden' }),
    async say(text) {
      await open();
      await input.fill(text);
      await input.press('Enter');
    },
    /** The types of the entries in the latest thread. */
    journal: async () =>
      (await page.evaluate('chat.threads.export()')).threads[0].entries.map(({ type }) => type).join(' '),
    async crash() {
      devTools('Page.crash').catch(() => {});
      await page.waitForEvent('crash');
    },
    setQuota: (quotaSize) => devTools('Storage.overrideQuotaForOrigin', { origin, quotaSize }),
  };
}
