import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { after, before, describe, it } from 'node:test';
import { call, launch, openShop, unfinished } from './shop.ts';
import { until } from '../support.ts';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

// Much of the time goes in waiting for a takeover, so several tests run at once, each in its own profile.
const together = { concurrency: 3 };

describe('a run and its page', together, () => {
  it('reload in mid-stream: sends the request again and reuses the finished result', async (t) => {
    const shop = await openShop(t, browser, [call('ship'), unfinished('Half a'), 'Shipped.']);
    const tab = await shop.openTab();
    await tab.say('Ship it');
    await tab.sees('Half a');
    await tab.page.reload();
    await tab.sees('Shipped.');
    assert.deepEqual(shop.model.requests[2], shop.model.requests[1]);
    assert.deepEqual(shop.executed, ['ship']);
    assert.doesNotMatch(await tab.transcript.innerText(), /Half a/);
  });

  it('reload in a read: repeats it', async (t) => {
    const shop = await openShop(t, browser, [call('look_up'), 'Found.']);
    const release = shop.hold('look_up');
    const tab = await shop.openTab();
    await tab.say('Look');
    await until(
      async () => (await tab.page.evaluate('chat.threads.list()')).length && /turn/.test(await tab.journal()),
    );
    await shop.whenExecuted(1);
    await tab.page.reload();
    release();
    await tab.sees('Found.');
    assert.deepEqual([shop.executed, shop.results()], [['look_up', 'look_up'], ['look_up ok']]);
  });

  it('reload in a write: its outcome is unknown, and trying again needs approval', async (t) => {
    const shop = await openShop(t, browser, [call('ship'), call('ship'), 'Shipped.']);
    const release = shop.hold('ship');
    const tab = await shop.openTab();
    await tab.say('Ship it');
    await shop.whenExecuted(1);
    await tab.page.reload();
    await tab.button('Approve').waitFor();
    assert.deepEqual([shop.executed, shop.results()], [['ship'], ['outcome_unknown']]);
    release();
    await tab.press('Approve');
    await tab.sees('Shipped.');
    assert.deepEqual(shop.results(), ['outcome_unknown', 'ship ok']);
  });

  it('reload at an approval: asks again, keeps what was typed, and runs the call once', async (t) => {
    const shop = await openShop(t, browser, [call('pay'), 'Paid.']);
    const tab = await shop.openTab();
    await tab.say('Pay');
    await tab.button('Approve').waitFor();
    await tab.input.fill('And then');
    await tab.page.reload();
    await tab.press('Approve');
    await tab.sees('Paid.');
    assert.deepEqual([shop.executed, await tab.input.inputValue()], [['pay'], 'And then']);
  });

  it('navigation: carries on, with its count of steps', async (t) => {
    const shop = await openShop(t, browser, [call('look_up'), unfinished('Next'), call('ship'), 'Never asked for.']);
    const tab = await shop.openTab();
    await tab.page.addInitScript(() => addEventListener('DOMContentLoaded', () => (chat.maxSteps = 2)));
    await tab.say('Go');
    await tab.sees('Next');
    await tab.page.goto(`${shop.origin}/cart`);
    await tab.button('Continue').waitFor();
    assert.deepEqual([shop.executed, shop.model.turns], [['look_up', 'ship'], ['Never asked for.']]);
  });

  it('crash in a write: a new tab carries on and does not repeat it', async (t) => {
    const shop = await openShop(t, browser, [call('ship'), 'Please check.']);
    shop.hold('ship');
    const tab = await shop.openTab();
    await tab.say('Ship it');
    await shop.whenExecuted(1);
    await tab.crash();
    const next = await shop.openTab();
    await next.open();
    await next.sees('Please check.');
    assert.deepEqual([shop.executed, shop.results()], [['ship'], ['outcome_unknown']]);
  });

  it('back to a cached page: it catches up with what the next page did, and repeats nothing', async (t) => {
    const shop = await openShop(t, browser, [call('pay'), call('pay', { which: 'second' }), 'Paid twice.']);
    const tab = await shop.openTab();
    await tab.say('Pay');
    await tab.button('Approve').waitFor();
    await tab.page.goto(`${shop.origin}/cart`);
    await tab.press('Approve');
    await until(async () => (await tab.journal()).endsWith('result turn approval'));
    await tab.page.goBack({ waitUntil: 'commit' });
    await until(() => tab.page.evaluate('location.pathname === "/"').catch(() => false));
    assert.equal(await tab.page.evaluate('restored'), true);
    // Playwright's locators lose track of a page that comes back from the cache.
    const inPanel = (expression) => tab.page.evaluate(`chat.shadowRoot.${expression}`);
    await until(() => inPanel('querySelector("[part~=approval]")?.textContent.includes("second")'));
    await tab.page.evaluate('chat.approve(chat.agent.view.items.findLast(({ calls }) => calls).calls[0].id)');
    await until(() => inPanel('textContent.includes("Paid twice.")'));
    assert.deepEqual(
      [shop.executed, shop.results()],
      [
        ['pay', 'pay'],
        ['pay ok', 'pay ok'],
      ],
    );
  });

  it('stop, and reload in the same moment: it stays stopped', async (t) => {
    const shop = await openShop(t, browser, [unfinished('Half a'), 'Never asked for.']);
    const tab = await shop.openTab();
    await tab.say('Hi');
    await tab.sees('Half a');
    const loaded = tab.page.waitForEvent('load');
    await tab.page.locator('[part~=stop]').evaluate((stop) => (stop.click(), location.reload()));
    await loaded;
    await until(async () => (await tab.journal()) === 'user stop');
    await tab.isIdle();
    assert.equal(shop.model.requests.length, 1);
  });

  it('a return an hour later: offers to continue, and waits', async (t) => {
    const shop = await openShop(t, browser, [unfinished('Half a'), 'Whole.']);
    const tab = await shop.openTab();
    await tab.say('Hi');
    await tab.sees('Half a');
    await tab.page.goto(`${shop.origin}/elsewhere`);
    await tab.page.addInitScript('const { now } = Date; Date.now = () => now() + 3_600_000');
    await tab.page.goto(shop.origin);
    await tab.button('Continue').waitFor();
    assert.equal(shop.model.requests.length, 1);
    await tab.press('Continue');
    await tab.sees('Whole.');
  });

  it('re-creating the element in a write: loses nothing and repeats nothing', async (t) => {
    const shop = await openShop(t, browser, [call('ship'), 'Shipped.']);
    const release = shop.hold('ship');
    const tab = await shop.openTab();
    await tab.say('Ship it');
    await shop.whenExecuted(1);
    await tab.page.evaluate(() => chat.replaceWith(Object.assign(chat.cloneNode(), { tools: chat.tools })));
    release();
    await tab.sees('Shipped.');
    assert.deepEqual([shop.executed, shop.results()], [['ship'], ['ship ok']]);
  });

  it('switching threads in mid-stream: keeps them apart', async (t) => {
    let finish;
    const hold = new Promise((resolve) => (finish = resolve));
    const shop = await openShop(t, browser, [{ text: 'About pears', hold }, 'About plums']);
    const tab = await shop.openTab();
    await tab.say('Pears');
    await tab.sees('About pears');
    await tab.page.evaluate('chat.threads.create()');
    await tab.say('Plums');
    await tab.sees('About plums');
    finish();
    const texts = async () =>
      (await tab.page.evaluate('chat.threads.export()')).threads
        .map(({ entries }) => entries.map(({ text }) => text).join())
        .sort();
    await until(async () => (await texts())[0] === 'Pears,About pears,');
    assert.equal((await texts())[1], 'Plums,About plums,');
    assert.doesNotMatch(await tab.transcript.innerText(), /pears/i);
  });

  it('full storage: goes on and says so, and a reload does not repeat what was not saved', async (t) => {
    const bulky = { ...call('ship'), reasoning: randomBytes(1_500_000).toString('base64') };
    const shop = await openShop(t, browser, [bulky, 'Shipped.', call('ship')]);
    const tab = await shop.openTab();
    await tab.setQuota(500_000);
    await tab.say('Ship it');
    await tab.sees('Shipped.');
    await tab.page.locator('[part~=notice]').getByText(/saved/).waitFor();
    await tab.page.reload();
    await tab.sees('Ship it');
    await until(async () => (await tab.journal()).endsWith('stop'));
    assert.deepEqual([shop.executed, shop.model.requests.length], [['ship'], 2]);
  });
});

for (const host of ['127.0.0.1', 'shop.test']) {
  describe(`two tabs, ${host === 'shop.test' ? 'on plain HTTP' : 'with Web Locks'}`, together, () => {
    /** The first tab says something, and the second opens the same thread. */
    async function twoTabs(t, turns) {
      const shop = await openShop(t, browser, turns, host);
      const driver = await shop.openTab();
      assert.equal(await driver.page.evaluate('"locks" in navigator'), host !== 'shop.test');
      await driver.say('Hello');
      await until(() => shop.model.requests.length);
      const follower = await shop.openTab();
      await follower.open();
      await follower.sees('Hello');
      const fromFollower = [];
      follower.page.on('request', (request) => request.method() === 'POST' && fromFollower.push(request.url()));
      return { shop, driver, follower, fromFollower };
    }

    it('the follower approves, watches the reply stream, and stops it, while the driver does the work', async (t) => {
      const { shop, driver, follower, fromFollower } = await twoTabs(t, [call('pay'), unfinished('Paid, and')]);
      await follower.press('Approve');
      await follower.sees('Paid, and');
      await follower.page.locator('[part~=stop]').click();
      await driver.isIdle();
      assert.equal(await driver.journal(), 'user turn approval decision start result stop');
      assert.deepEqual([shop.executed, fromFollower], [['pay'], []]);
    });

    it('both approve at once, and the call runs once', async (t) => {
      const { shop, driver, follower } = await twoTabs(t, [call('pay'), 'Paid.']);
      const buttons = await Promise.all([driver, follower].map((tab) => tab.button('Approve').elementHandle()));
      await Promise.all(buttons.map((button) => button.evaluate((element) => element.click())));
      await Promise.all([driver.sees('Paid.'), follower.sees('Paid.')]);
      assert.deepEqual([shop.executed, shop.model.requests.length], [['pay'], 2]);
    });

    it('the driver reloads, and keeps the run', async (t) => {
      const { driver, follower, fromFollower } = await twoTabs(t, [unfinished('Half a'), 'Whole.']);
      await driver.page.reload();
      await follower.sees('Whole.');
      assert.deepEqual(fromFollower, []);
    });

    // A crash on plain HTTP leaves a lease behind, which has to expire.
    for (const ending of host === 'shop.test' ? ['closes', 'crashes'] : ['closes'])
      it(`the driver ${ending} in a write, and the follower takes over without repeating it`, async (t) => {
        const { shop, driver, follower } = await twoTabs(t, [call('pay'), 'Please check.']);
        shop.hold('pay');
        await driver.press('Approve');
        await shop.whenExecuted(1);
        await (ending === 'closes' ? driver.page.close() : driver.crash());
        await follower.sees('Please check.');
        assert.deepEqual([shop.executed, shop.results()], [['pay'], ['outcome_unknown']]);
      });
  });
}

describe('users', together, () => {
  it('changing user stops the run, and shows nothing of the first user to the second', async (t) => {
    const turns = [unfinished('Your quince'), call('history_search', { query: 'quince' }), 'Nothing.'];
    const shop = await openShop(t, browser, turns);
    const tab = await shop.openTab();
    await tab.say('Secret quince');
    await tab.sees('Your quince');
    await tab.input.fill('Unsent');
    const [{ id }] = await tab.page.evaluate('chat.threads.list()');
    await tab.page.evaluate('chat.user = "ben"');
    await tab.transcript.getByText('quince').first().waitFor({ state: 'detached' });
    await until(async () => !(await tab.input.inputValue()));
    assert.deepEqual(await tab.page.evaluate('chat.threads.list()'), []);
    await assert.rejects(tab.page.evaluate(`chat.threads.open('${id}')`), /no thread/);
    await tab.say('Search');
    await tab.sees('Nothing.');
    assert.deepEqual(JSON.parse(shop.results()[0]).conversations, []);
    await tab.page.evaluate('chat.user = "ana"');
    await tab.sees('Secret quince');
    assert.equal(await tab.journal(), 'user stop');
  });

  it('signing out clears every tab, even one that is on another page', async (t) => {
    const shop = await openShop(t, browser, [unfinished('Your quince')]);
    const first = await shop.openTab();
    await first.say('Secret quince');
    await first.sees('Your quince');
    const [second, away] = [await shop.openTab(), await shop.openTab()];
    for (const tab of [first, second, away]) {
      await tab.open();
      await tab.sees('Secret quince');
      await tab.input.fill('Unsent quince');
    }
    await away.page.goto(`${shop.origin}/elsewhere`);
    await second.page.evaluate('chat.signOut()');
    await away.page.goto(shop.origin);
    for (const tab of [first, second, away]) {
      await tab.open();
      await tab.transcript.getByText('quince').first().waitFor({ state: 'detached' });
      await until(async () => !(await tab.input.inputValue()));
      assert.deepEqual(await tab.page.evaluate('chat.threads.list()'), []);
      assert.doesNotMatch(await tab.page.evaluate('JSON.stringify([localStorage, sessionStorage])'), /quince/);
    }
  });

  it('signing out and leaving in the same moment still deletes the history', async (t) => {
    const shop = await openShop(t, browser, [unfinished('Your quince')]);
    const tab = await shop.openTab();
    await tab.say('Secret quince');
    await tab.sees('Your quince');
    await tab.page.evaluate('chat.signOut(); location.replace("/cart")');
    await tab.page.waitForURL('**/cart');
    assert.deepEqual(await tab.page.evaluate('chat.threads.list()'), []);
  });
});
