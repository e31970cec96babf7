import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium, startSite } from '../../../support/site.ts';

const browser = await launchChromium();
after(() => browser.close());

const WIDGET = `<script type="module" src="/agent-chat/agent-chat.js"></script>
  <agent-chat endpoint="/api" allow="page.read page.act"></agent-chat>`;
const READ = [{ calls: [{ name: 'page_read', args: {} }] }, 'Done.'];
const options = { timeout: 40_000 };

/** Opens a site with the chat closed, so that only the launcher has loaded. */
async function visit(t, bodies, turns = READ) {
  const pages = Object.entries(bodies).map(([path, body]) => [
    path,
    `<!doctype html><title>Shop</title>${body}${WIDGET}`,
  ]);
  const site = await startSite(Object.fromEntries(pages), turns);
  const context = await browser.newContext();
  t.after(() => context.close().then(() => site.close()));
  const page = await context.newPage();
  await page.goto(site.origin);
  /** Resolves to all that the provider was sent. */
  async function send(text = 'Help') {
    await page.evaluate((text) => document.querySelector('agent-chat').send(text), text);
    return JSON.stringify(site.model.requests);
  }
  return { page, site, send };
}

/** Runs in the page. Gives all that it keeps, in IndexedDB and Web Storage. */
async function readStorage() {
  const found = [{ ...localStorage }, { ...sessionStorage }];
  for (const { name } of await indexedDB.databases()) {
    const database = await new Promise(
      (done) => (indexedDB.open(name).onsuccess = ({ target }) => done(target.result)),
    );
    for (const store of database.objectStoreNames) {
      const request = database.transaction(store).objectStore(store).getAll();
      found.push(await new Promise((done) => (request.onsuccess = () => done(request.result))));
    }
    database.close();
  }
  return JSON.stringify(found);
}

const FIELD = '<input name="a" type="password">';
const reveals = {
  'by changing its type': `${FIELD}<button onclick="previousSibling.type = 'text'">Peek</button>`,
  'by replacing it': `${FIELD}<button onclick="previousSibling.outerHTML = '<input value=' + previousSibling.value + '>'">Peek</button>`,
  'in a shadow root': `<div><template shadowrootmode="open">${FIELD}<button onclick="previousSibling.type = 'text'">Peek</button></template></div>`,
};
for (const [how, html] of Object.entries(reveals)) {
  test(`a password that was shown before the chat opened stays hidden: ${how}`, options, async (t) => {
    const { page, send } = await visit(t, { '/': html });
    await page.locator('[name=a]').pressSequentially('maple');
    await page.getByText('Peek').click();
    const sent = await send();
    assert.match(sent, /= (\\")?\(hidden\)/);
    assert.doesNotMatch(sent + (await page.evaluate(readStorage)), /maple/);
  });
}

test('a form that was sent by GET before the chat opened shows only its ordinary values', options, async (t) => {
  const { page, send } = await visit(t, {
    '/': `<form action="/found"><input name="q" value="mug"><input name="size" value="large"><input type="password" name="s">
      <input data-agent-private name="city" value="Tromsø sentrum">CVV <input name="c" value="739"><button>Go</button></form>`,
    '/found': `<input name="size" value="large"><script>document.title = 'Hi ' + new URLSearchParams(location.search).get('s')</script>`,
  });
  await page.locator('[name=s]').fill('walnut tree');
  await page.getByText('Go').click();
  await page.waitForURL('**/found?*');
  const sent = await send();
  assert.ok(sent.includes('/found?q=mug&size=large&s=(hidden)&city=(hidden)&c=(hidden)'), sent);
  assert.doesNotMatch(sent + (await page.evaluate(readStorage)), /walnut|Troms/);
});

test(
  'a password from the chat is filled in, and masked in the card, the events and the stored call',
  options,
  async (t) => {
    const fillIn = ({ messages }) => {
      const [, ref] = /Word \[(e\d+)\]/.exec(messages.findLast(({ role }) => role === 'tool').content);
      return { calls: [{ name: 'page_fill', args: { fields: [{ ref, value: 'Heron-58' }] } }] };
    };
    const { page } = await visit(t, { '/': '<label>Word <input type="password"></label>' }, [READ[0], fillIn, 'Done.']);
    await page.evaluate(() => {
      const chat = Object.assign(document.querySelector('agent-chat'), {
        allow: 'page.read',
        ask: 'page.act',
        open: true,
      });
      window.events = [];
      for (const type of ['agent-approval', 'agent-tool-call', 'agent-tool-result'])
        chat.addEventListener(type, ({ detail }) => events.push(detail));
      window.run = chat.send('Type Heron-58');
    });
    const approve = page.getByRole('button', { name: 'Approve', exact: true });
    await approve.waitFor();
    assert.equal(await page.getByText('Heron-58').count(), 1, 'only in the message');
    await approve.click();
    await page.evaluate('run');
    assert.equal(await page.getByLabel('Word', { exact: true }).inputValue(), 'Heron-58');
    const events = JSON.stringify(await page.evaluate('events'));
    assert.match(events, /page_fill/);
    const stored = await page.evaluate(readStorage);
    assert.match(stored, /page_fill/);
    assert.doesNotMatch(events + stored.replaceAll('Type Heron-58', ''), /Heron-58/);
  },
);
