import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { randomId } from '../../../src/common/random-id.ts';
import { createHistoryHandler } from '../../../src/history-server.ts';
import { startPostgres, withoutPostgres } from '../../support/postgres.ts';
import { launchChromium } from '../../support/site.ts';
import { until } from '../support.ts';
import { authorize } from './authorize.js';
import { ENTRIES, startInstance, survivesKill } from './kill.ts';
import { openShop } from './shop.ts';

const call = (name, args) => ({ calls: [{ name, args }] });
const textsOf = (entries) => entries.flatMap(({ text, type }) => (type !== 'notice' && text) || []);

const closedPage = `<script type="module" src="/agent-chat/agent-chat.js"></script>
<agent-chat id="chat" history-url="/history"></agent-chat>`;

/** The names of the databases and keys on a device that bear an account's id. */
async function tracesOf(account, { page }) {
  const names = await page.evaluate(async () => [
    ...(await indexedDB.databases()).map(({ name }) => name),
    ...Object.keys({ ...localStorage, ...sessionStorage }),
  ]);
  return names.filter((name) => name.includes(account));
}

describe('history in an account', { skip: withoutPostgres, concurrency: 3 }, () => {
  let postgres, history, browser;
  before(async () => {
    [postgres, browser] = await Promise.all([startPostgres(), launchChromium()]);
    history = createHistoryHandler({ database: postgres.url, authorize });
  });
  after(async () => {
    await Promise.all([browser.close(), history.close()]);
    await postgres.close();
  });

  // `npm run test:devices` has every other entry and victim.
  it('goes on on the phone when the laptop is killed just after a write', async (t) => {
    const instances = await Promise.all([startInstance(postgres.url), startInstance(postgres.url)]);
    t.after(() => Promise.all(instances.map(({ kill }) => kill())));
    await survivesKill(t, { browsers: [browser, browser], instances }, 'laptop', ENTRIES.lastIndexOf('result'));
  });

  it('clicks on the page that the click was planned on, when the phone approves it', async (t) => {
    const shop = await openShop(t, history, [call('page_click', { ref: 'Buy now' }), 'Bought.']);
    const [laptop, phone] = [await shop.device(browser), await shop.device(browser)];
    for (const device of [laptop, phone]) {
      await device.visit();
      await device.page.evaluate(() => Object.assign(chat, { allow: 'page.read', ask: 'page.act' }));
    }
    await phone.page.evaluate(() => (document.querySelector('button').onclick = () => fetch('/tool?wrong')));
    await laptop.say('Buy it');
    await until(async () => (await shop.stored()).at(-1)?.type === 'approval');
    await phone.openLatest();
    await until(async () => {
      // A card ignores a click that comes as it appears.
      await phone
        .button('Approve')
        .click({ timeout: 1000 })
        .catch(() => {});
      return (await shop.stored()).some(({ type }) => type === 'decision');
    });
    await phone.sees('Bought.');
    assert.deepEqual(shop.executed, ['buy']);
    const refCount = ({ page }) => page.evaluate(() => Number(localStorage['agent-chat:refs']));
    assert.ok((await refCount(phone)) >= (await refCount(laptop)) && (await refCount(laptop)) > 0);
  });

  it('keeps a chat through an outage and a reload, and sends it only to the account that wrote it', async (t) => {
    const shop = await openShop(t, history, ['Hello.', 'Kept.']);
    const laptop = await (await shop.device(browser)).visit();
    await laptop.say('Hi');
    await until(async () => (await shop.stored()).length === 3);
    shop.isDown = true;
    await laptop.say('Private');
    await laptop.sees('Kept.');
    await laptop.sees('Your account cannot be reached');
    await laptop.visit();
    await laptop.sees('Kept.');

    const other = randomId();
    await laptop.signInAs(other);
    shop.isDown = false;
    await laptop.sees('Sign in again');
    await laptop.visit({ user: other, 'history-url': '/history' });
    assert.deepEqual(await laptop.page.evaluate('chat.threads.list()'), []);
    assert.deepEqual([await shop.stored(other), textsOf(await shop.stored())], [[], ['Hi', 'Hello.']]);

    await laptop.signInAs(shop.account);
    await laptop.visit();
    await until(async () => (await shop.stored()).length === 6);
    assert.deepEqual(textsOf(await shop.stored()), ['Hi', 'Hello.', 'Private', 'Kept.']);
  });

  it('runs no write on a device that has never reached the server, and moves its chat there once it does', async (t) => {
    const shop = await openShop(t, history, [call('ship'), call('ship'), 'Shipped.']);
    shop.isDown = true;
    const laptop = await (await shop.device(browser)).visit();
    await laptop.say('Ship it');
    await laptop.button('Retry').waitFor();
    assert.deepEqual(shop.executed, []);
    shop.isDown = false;
    await until(async () => (await shop.stored()).length);
    await laptop.press('Retry');
    await laptop.sees('Shipped.');
    await until(async () => textsOf(await shop.stored()).length === 2);
    assert.deepEqual(shop.executed, ['ship']);
  });

  it("moves the user's local threads once, anonymous ones when asked, and leaves nothing at sign-out", async (t) => {
    const shop = await openShop(t, history, ['One.', 'Two.', 'Three.']);
    const laptop = await shop.device(browser);
    const titles = async () => (await shop.recordsOf(shop.account).threads()).map(({ title }) => title);
    const chatOnce = async (attributes, text) => {
      await laptop.visit(attributes);
      await laptop.page.evaluate((message) => chat.threads.create().then(() => chat.send(message)), text);
    };
    const scripts = [];
    laptop.context.on('request', (request) => scripts.push(request.url()));
    await chatOnce({ user: shop.account }, 'Named');
    await chatOnce({}, 'Declined');
    assert.doesNotMatch(scripts.join(), /account-history/);

    await laptop.visit();
    await laptop.press('Leave here');
    assert.match(scripts.join(), /account-history/);
    assert.deepEqual(await titles(), ['Named']);
    await laptop.button('Leave here').waitFor({ state: 'hidden' });

    // The server does not know this visitor, who gets the browser's own history.
    await laptop.context.clearCookies();
    await chatOnce({ 'history-url': '/history' }, 'Accepted');
    await laptop.signInAs(shop.account);
    await laptop.visit();
    await laptop.sees('from this browser (1)');
    assert.deepEqual(await titles(), ['Named']);
    await laptop.press('Move');
    await laptop.button('Move').waitFor({ state: 'hidden' });
    await laptop.visit();
    assert.equal((await laptop.page.evaluate('chat.threads.list()')).length, 2);

    await laptop.page.evaluate('chat.signOut()');
    assert.deepEqual(await tracesOf(shop.account, laptop), []);
    assert.deepEqual(await titles(), ['Accepted', 'Named']);
  });

  it('sends what an earlier page left waiting, when the visitor signs out with the chat never opened', async (t) => {
    const shop = await openShop(t, history, ['Hello.', 'Kept.'], { '/closed': closedPage });
    const laptop = await (await shop.device(browser)).visit();
    await laptop.say('Hi');
    await until(async () => (await shop.stored()).length === 3);
    shop.isDown = true;
    await laptop.page.evaluate(() => chat.send('Late'));
    await laptop.page.goto(new URL('/closed', laptop.page.url()).href);
    shop.isDown = false;
    await laptop.page.evaluate((user) => Object.assign(chat, { user }).signOut(), shop.account);
    assert.deepEqual([await tracesOf(shop.account, laptop), (await shop.stored()).length], [[], 6]);
  });

  it('sends what waits once, when the visitor signs out in mid-run just after an outage', async (t) => {
    const shop = await openShop(t, history, ['Hello.', call('pay')]);
    const laptop = await (await shop.device(browser)).visit();
    await laptop.say('Hi');
    await until(async () => (await shop.stored()).length === 3);
    shop.isDown = true;
    await laptop.say('Late');
    await laptop.button('Approve').waitFor();
    await laptop.sees('Signing out now deletes what is not saved.');
    shop.isDown = false;
    assert.deepEqual(await laptop.page.evaluate('chat.signOut()'), []);
    assert.deepEqual(textsOf(await shop.stored()), ['Hi', 'Hello.', 'Late']);
  });

  it('clears the device in an outage, and hands over what the account lacks', async (t) => {
    const shop = await openShop(t, history, ['One.', 'Two.']);
    const [known, unknown] = [await (await shop.device(browser)).visit(), await shop.device(browser)];
    await known.page.evaluate('chat.threads.list()');
    shop.isDown = true;
    for (const [device, reply] of [
      [known, 'One.'],
      [await unknown.visit(), 'Two.'],
    ]) {
      await device.page.evaluate(() => chat.send('Late'));
      const messages = [
        { role: 'user', content: 'Late' },
        { role: 'assistant', content: reply },
      ];
      assert.deepEqual(await device.page.evaluate('chat.signOut()'), [{ title: 'Late', messages }]);
      assert.deepEqual(await tracesOf(shop.account, device), []);
    }
  });

  it('carries a run over a page load, and clears the device, where the page sets `user` late', async (t) => {
    const shop = await openShop(t, history, ['Hello.', call('pay'), 'Paid.']);
    const laptop = await (await shop.device(browser)).visit({ 'history-url': '/history' });
    const setUser = () => laptop.page.evaluate((user) => (chat.user = user), shop.account);
    await laptop.say('Hi');
    await until(async () => (await shop.stored()).length === 3);
    await setUser();
    await laptop.openLatest();
    await laptop.say('Pay');
    await until(async () => (await shop.stored()).at(-1).type === 'approval');
    await laptop.page.reload();
    await setUser();
    await laptop.press('Approve');
    await laptop.sees('Paid.');
    await laptop.page.evaluate('chat.signOut()');
    assert.doesNotMatch(JSON.stringify(await laptop.page.evaluate('indexedDB.databases()')), /copies/);
  });

  it("lets the model search and read the account's threads", async (t) => {
    const lastResult = ({ messages }) => messages.at(-1).content;
    const read = (request) => call('history_read', { threadId: /"threadId":"(\w+)"/.exec(lastResult(request))[1] });
    const shop = await openShop(t, history, [
      'Setting 23.',
      call('history_search', { query: 'grinder' }),
      read,
      'It was 23.',
    ]);
    await (await (await shop.device(browser)).visit()).say('Which grinder setting?');
    await until(async () => (await shop.stored()).length === 3);
    const phone = await (await shop.device(browser)).visit();
    await phone.say('What was it?');
    await phone.sees('It was 23.');
    assert.match(lastResult(shop.model.requests.at(-1)), /Setting 23/);
  });
});
