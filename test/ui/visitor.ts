import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launchChromium, startSite } from '../support/site.ts';

export const SCRIPT = '<script type="module" src="/agent-chat/agent-chat.js"></script>';
export const TAG = '<agent-chat id="help" endpoint="/api" allow="look" ask="buy"></agent-chat>';
export const TOOLS = '<script type="module" src="/tools.js"></script>';

export const file = (type, body, headers) => () =>
  new Response(body, { headers: { 'content-type': type, ...headers } });
export const script = (body) => file('text/javascript', body);
export const page = (body, head = SCRIPT) =>
  `<!doctype html><html lang="en"><head><meta name="viewport" content="width=device-width">${head}</head><body>${body}`;

const BASIC_PAGES = {
  '/favicon.ico': '',
  '/tools.js': script(`
    const register = () => (document.querySelector('agent-chat').tools = ['look', 'buy'].map((name) => ({
      name,
      description: name,
      inputSchema: { type: 'object' },
      execute: () => (localStorage[name] = Number(localStorage[name] ?? 0) + 1),
    })));
    register();
    addEventListener('turbo:render', register);`),
  '/': page(`<p>Shop</p>${TAG}${TOOLS}`),
};

/** Serves the basic pages and `pages`, to which a test may add, until the file's tests have ended. */
export async function openSite(pages = {}) {
  const [site, browser] = await Promise.all([startSite(Object.assign(pages, BASIC_PAGES)), launchChromium()]);
  after(() => Promise.all([browser.close(), site.close()]));
  return { site, visit: (test, path, options) => visitSite(test, { site, browser }, path, options) };
}

/** A fresh visitor. The test fails if the page logs an error, which a CSP violation does. */
async function visitSite(test, { site, browser }, path, { origin = site.origin, faultsExpected, ...options } = {}) {
  const context = await browser.newContext(options);
  const tab = await context.newPage();
  const faults = [];
  const scripts = [];
  tab.setDefaultTimeout(15_000);
  tab.on('pageerror', (error) => faults.push(error.message));
  tab.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  tab.on('response', (response) => response.url().includes('/agent-chat/') && scripts.push(response));
  test.after(async () => {
    await context.close();
    if (!faultsExpected) assert.deepEqual(faults, []);
  });
  await tab.goto(origin + path);
  const part = (name) => tab.locator(`[part~=${name}]`);
  const press = (name) => tab.getByRole('button', { name, exact: true }).click();
  const sees = (text) => part('transcript').getByText(text).first().waitFor();
  const send = async (text, ...turns) => {
    site.model.turns.splice(0, Infinity, ...turns);
    await part('input').fill(text);
    await part('input').press('Enter');
  };
  const askToBuy = async () => {
    await press('Chat');
    await send('Buy it', { calls: [{ name: 'buy' }] }, '**Bought**');
    await part('approval').waitFor();
  };
  const approve = async () => {
    await press('Approve');
    await sees('Bought');
    assert.equal(await tab.evaluate(() => localStorage.buy), '1');
  };
  return { tab, scripts, part, press, sees, send, askToBuy, approve };
}
