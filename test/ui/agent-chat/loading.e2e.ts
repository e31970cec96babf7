import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { openSite } from '../visitor.ts';

const { site, visit } = await openSite();

describe('loading', () => {
  it('takes at most 10 kB until the launcher shows, and no more after an earlier chat', async (test) => {
    const { tab, scripts, press, send, sees } = await visit(test, '/');
    await press('Chat');
    await send('Hi', 'Hello');
    await sees('Hello');
    await tab.locator('[data-status=idle]').waitFor();
    await press('Close');
    await tab.mouse.move(0, 0);
    scripts.length = 0;
    await tab.reload({ waitUntil: 'networkidle' });
    const sizes = await Promise.all(scripts.map(async (response) => gzipSync(await response.body()).length));
    const total = sizes.reduce((sum, size) => sum + size);
    assert.ok(total <= 10_000, `${total} bytes`);
  });

  it('lets the visitor write while the agent loads, and keeps the message in view if it cannot', async (test) => {
    const { tab, part, press, send } = await visit(test, '/', { faultsExpected: true });
    const requested = new Promise((resolve) => tab.route(/agent-chat\/agent-(?!chat\.js)/, resolve));
    await press('Chat');
    await send('Anyone there?');
    await tab.route(/agent-chat\/agent-(?!chat\.js)/, (route) => route.abort());
    await (await requested).abort();
    await tab.getByRole('alert').getByText('Reload the page').waitFor();
    await part('panel').getByText('Anyone there?').waitFor();
  });

  it('asks for the panel, the agent and the policy at once, and needs nothing besides', async (test) => {
    const { tab, scripts, press, send, sees } = await visit(test, '/');
    const before = scripts.length;
    const wave = [];
    let policyRequests = 0;
    tab.on('request', (request) => (policyRequests += request.url().includes('/policy')));
    await tab.route(/\.js$|\/policy/, (route) => wave.push(route));
    await Promise.all([
      ...[/panel-/, /agent-(?!chat)/, /\/policy/].map((url) => tab.waitForRequest(url)),
      press('Chat'),
    ]);
    await tab.route(/\.js$|\/policy/, (route) => route.continue());
    for (const route of wave) await route.continue();
    await send('Hi', { calls: [{ name: 'look' }] }, 'See [this](https://other.test/)');
    await sees('See this');
    const names = scripts.slice(before).map((response) => /([\w-]+)-[\w-]{7}\.js/.exec(response.url())[1]);
    assert.deepEqual([names.sort(), policyRequests], [['agent', 'panel'], 1]);
  });

  it('can be imported on a server', async () => {
    const { AgentChat, defineTool, ToolError } = await import('../../../src/index.ts');
    assert.deepEqual(
      [AgentChat, defineTool, ToolError].map(({ name }) => name),
      ['AgentChat', 'defineTool', 'ToolError'],
    );
  });
});

describe('before the panel has loaded', () => {
  const PANEL = /agent-chat\/panel-/;

  /** Opens the chat and holds the panel's download back. */
  async function openEarly(test, options) {
    const visitor = await visit(test, '/', options);
    const requested = new Promise((resolve) => visitor.tab.route(PANEL, resolve, { times: 1 }));
    await visitor.press('Chat');
    const route = await requested;
    const arrive = async () => {
      await route.continue();
      await visitor.part('header').waitFor();
    };
    // Pointing and clicking each ask for it, so one refusal may not be enough.
    const fail = async () => {
      await visitor.tab.route(PANEL, (again) => again.abort());
      await route.abort();
    };
    return { ...visitor, arrive, fail };
  }

  it('takes typing at once, and keeps the text, the caret and a composition', async (test) => {
    const { tab, part, arrive } = await openEarly(test);
    const cdp = await tab.context().newCDPSession(tab);
    const place = await part('composer').boundingBox();
    await tab.keyboard.type('a z');
    await tab.keyboard.press('ArrowLeft');
    await cdp.send('Input.imeSetComposition', { text: 'ㅎ', selectionStart: 1, selectionEnd: 1 });
    await arrive();
    await tab.locator('[data-status=idle]').waitFor();
    await cdp.send('Input.insertText', { text: '한' });
    assert.equal(await part('input').inputValue(), 'a 한z');
    assert.equal((await part('composer').boundingBox()).height, place.height);
    await tab.reload();
    await tab.waitForFunction(
      () => document.querySelector('agent-chat').shadowRoot.querySelector('textarea')?.value === 'a 한z',
    );
  });

  it('shows what was sent, sends each message once, and keeps what was typed after them', async (test) => {
    const { tab, part, arrive } = await openEarly(test);
    site.model.turns.splice(0, Infinity, 'Answer', 'Answer');
    await tab.keyboard.type('First\n\nSecond\nAnd th');
    await part('panel').getByText('Second').waitFor();
    await arrive();
    await part('user-message').getByText('Second').waitFor();
    assert.deepEqual(await part('user-message').allTextContents(), ['First', 'Second']);
    assert.equal(await part('input').inputValue(), 'And th');
  });

  it('passes a message on to the element that replaces it', async (test) => {
    const { tab, sees, send, arrive } = await openEarly(test);
    await send('Question', 'Answer');
    await tab.locator('agent-chat').evaluate((chat) => chat.replaceWith(chat.cloneNode()));
    await arrive();
    await sees('Answer');
  });

  it('leaves the focus where the visitor has put it since', async (test) => {
    const { tab, part, arrive } = await openEarly(test, { hasTouch: true });
    await part('input').tap();
    await arrive();
    await tab.keyboard.type('Still here');
    assert.equal(await part('input').inputValue(), 'Still here');
  });

  for (const [change, act] of Object.entries({
    'another signs in': (chat) => (chat.user = 'second'),
    'they sign out': (chat) => chat.signOut(),
  })) {
    it(`drops what one user wrote when ${change}`, async (test) => {
      const { tab, part, arrive } = await openEarly(test);
      await tab.locator('agent-chat').evaluate((chat) => (chat.user = 'first'));
      await tab.keyboard.type('Private\nDraft');
      await tab.locator('agent-chat').evaluate(act);
      await arrive();
      await tab.locator('[data-status=idle]').waitFor();
      assert.equal(await part('input').inputValue(), '');
      assert.equal(await tab.getByText('Private').count(), 0);
    });
  }

  it('closes with Escape, and gives the focus back', async (test) => {
    const { tab, part } = await openEarly(test);
    await tab.keyboard.press('Escape');
    await part('panel').waitFor({ state: 'hidden' });
    assert.ok(await part('launcher').evaluate((launcher) => launcher.matches(':focus')));
  });

  it('says so when it cannot load, and can still be closed on a phone', async (test) => {
    const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, faultsExpected: true };
    const { tab, part, press, fail } = await openEarly(test, phone);
    await fail();
    await tab.getByRole('alert').getByText('Reload the page').waitFor();
    await press('Chat');
    await part('panel').waitFor({ state: 'hidden' });
  });
});
