// The built widget in Safari's engine, with real keys and clicks, and without what an iPhone on iOS 17.0 lacks.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../proxy/support/harness.ts';
import { startSite } from '../support/site.ts';
import { launchWebKit } from '../support/webkit.js';

const AS_IOS_17 = `<script>
  delete AbortSignal.any;
  delete URL.parse;
  delete Element.prototype.checkVisibility;
  delete HTMLDialogElement.prototype.requestClose;
  window.navigation = undefined;
  addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true);
</script>`;
/** Longer than an action waits for a page to settle. */
const SLOW_SERVER_MS = 2500;

const page = (title, body = '') => `<!doctype html><html lang="en"><title>${title}</title>${AS_IOS_17}
<h1>${title}</h1>${body}<agent-chat endpoint="/api" allow="page.*" ask="order"></agent-chat>
<script type="module">
  import '/agent-chat/agent-chat.js';
  const execute = () => (localStorage.orders = Number(localStorage.orders ?? 0) + 1);
  document.querySelector('agent-chat').addTool({ name: 'order', description: 'Orders.', inputSchema: { type: 'object' }, execute });
</script>`;
const slowly = (html) => () =>
  sleep(SLOW_SERVER_MS).then(() => new Response(html, { headers: { 'content-type': 'text/html' } }));
const call = (name, args = {}) => ({ calls: [{ name, args }] });

const browser = await launchWebKit();
after(() => browser.close());

/** The box of the first element in the widget that matches and holds `text`, once there is one. */
async function find(selector, text = '') {
  const look = (selector, text) =>
    [...(document.querySelector('agent-chat')?.shadowRoot?.querySelectorAll(selector) ?? [])]
      .find((element) => element.offsetHeight && element.textContent.includes(text))
      ?.getBoundingClientRect()
      .toJSON();
  let box;
  // A script fails while its page is unloading.
  await until(async () => (box = await browser.evaluate(look, selector, text).catch(() => {}))).catch(() =>
    assert.fail(`The widget shows no ${selector} with "${text}".`),
  );
  return box;
}

async function click(selector, text) {
  const { x, y, width, height } = await find(selector, text);
  await browser.click([x + width / 2, y + height / 2]);
}

async function write(text) {
  await click('[part~=input]');
  await browser.type(text);
  await browser.press('Enter');
}

async function openChat(t, turns, pages = { '/': page('Home') }) {
  const site = await startSite(pages, turns);
  t.after(site.close);
  await browser.goto(site.origin);
  await click('[part~=launcher]');
  await find('[part~=panel][data-status=idle]');
  return site;
}

const resultsOf = ({ model }) =>
  model.requests.at(-1).messages.flatMap(({ role, content }) => (role === 'tool' ? content : []));

test('a reply, and the thread again from the history', async (t) => {
  await openChat(t, ['Tea is **four** euros.']);
  await write('What does tea cost?');
  await find('[data-status=idle] strong', 'four');
  await click('[aria-label="New chat"]');
  await find('[part~=panel]', 'How can I help?');
  await browser.reload();
  await click('[aria-label="Chats"]');
  await click('agent-chat-thread-list button', 'What does tea cost?');
  await find('strong', 'four');
});

test('an approval outlasts a reload, and its call runs once', async (t) => {
  await openChat(t, [call('order'), 'It is ordered.']);
  await write('Order tea');
  await find('button', 'Approve');
  await browser.reload();
  await click('button[aria-disabled=false]', 'Approve');
  await find('[data-status=idle]', 'It is ordered.');
  assert.equal(await browser.evaluate(() => localStorage.orders), '1');
});

test('a run crosses slow pages by a link, a form, an address and back', async (t) => {
  const site = await openChat(
    t,
    [
      call('page_click', { ref: 'Shop' }),
      call('page_click', { ref: 'Pay' }),
      call('page_navigate', { url: '/help' }),
      call('page_navigate', { url: 'back' }),
      'All done.',
    ],
    {
      '/': page('Home', '<a href="/shop">Shop</a>'),
      '/shop': slowly(page('Goods', '<form action="/paid"><button>Pay</button></form>')),
      '/paid': slowly(page('Thanks')),
      '/help': slowly(page('Advice')),
    },
  );
  await write('Go');
  await until(() => site.model.requests.length > 2);
  await find('[data-status=idle]', 'All done.');
  assert.deepEqual(
    resultsOf(site).map((result) => /Now at (\/\w+)/.exec(result)?.[1] ?? result),
    ['/shop', '/paid', '/help', '/paid'],
  );
});

test('"back" is refused where it could leave the site, and Escape closes a dialog', async (t) => {
  const dialog = '<dialog id="offer"><button>Later</button></dialog><button onclick="offer.showModal()">Offer</button>';
  const turns = [
    call('page_navigate', { url: 'back' }),
    call('page_click', { ref: 'Offer' }),
    call('page_press', { key: 'Escape' }),
    'Closed.',
  ];
  const site = await openChat(t, turns, { '/': page('Home', dialog) });
  await write('Go');
  await find('[data-status=idle]', 'Closed.');
  assert.match(resultsOf(site)[0], /no earlier page/);
  assert.match(resultsOf(site)[1], /Later/);
  assert.equal(await browser.evaluate(() => document.querySelector('dialog').open), false);
});

test('the input grows with its text, and shrinks once that is sent', async (t) => {
  await openChat(t, ['Noted.']);
  const { height } = await find('[part~=input]');
  await click('[part~=input]');
  await browser.type('Tea and more tea. '.repeat(6));
  assert.ok((await find('[part~=input]')).height > height * 1.5);
  await browser.press('Enter');
  await find('[data-status=idle]', 'Noted.');
  assert.equal((await find('[part~=input]')).height, height);
});
