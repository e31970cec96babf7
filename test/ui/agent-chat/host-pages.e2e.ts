import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { file, openSite, page, script, SCRIPT, TAG, TOOLS } from '../visitor.ts';

const STRICT = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";

const library = (path) => script(readFileSync(new URL(`../../../node_modules/${path}`, import.meta.url)));
const turboPage = (body) => page(`${body}${TAG}`, `${SCRIPT}${TOOLS}<script src="/turbo.js"></script>`);

const pages = {
  '/turbo.js': library('@hotwired/turbo/dist/turbo.es2017-umd.js'),
  '/htmx.js': library('htmx.org/dist/htmx.js'),
  '/strict': file('text/html', page(TAG + TOOLS), { 'content-security-policy': STRICT }),
  '/versioned': page(TAG + TOOLS, '<script type="module" src="/agent-chat/agent-chat.js?v=2"></script>'),
  '/hostile': page(`
    <style>
      html { font-size: 40px }
      * { color: red !important; font: italic 50px/5 serif !important; letter-spacing: 9px !important;
          text-transform: uppercase !important; white-space: pre !important; text-align: right !important }
      main { transform: scale(0.5); overflow: hidden; height: 10px }
      aside { position: fixed; inset: 0; z-index: 2147483647 }
    </style><main>${TAG}</main><aside></aside>${TOOLS}`),
  '/early': page(
    `<agent-chat></agent-chat><script>
      Object.assign(document.querySelector('agent-chat'), { endpoint: '/api', allow: 'look', user: 'early', open: true,
        tools: [{ name: 'look', description: '', inputSchema: { type: 'object' }, execute: () => 'seen' }] });
      window.result = customElements.whenDefined('agent-chat').then(() => document.querySelector('agent-chat').send('Hi'));
    </script>`,
  ),
  '/bare': page(`<p>Before</p>${TAG}<p id="after">After</p>`, ''),
  '/turbo': turboPage('<a href="/turbo/next">Next</a>'),
  '/turbo/next': turboPage('<h1>Second page</h1>'),
  '/htmx': page(
    `<button hx-get="/htmx/part" hx-target="main">Next</button><main>${TAG}</main>${TOOLS}`,
    `${SCRIPT}<script src="/htmx.js"></script>`,
  ),
  '/htmx/part': `<h1>Second page</h1>${TAG}`,
};

const { site, visit } = await openSite(pages);

describe('on any host page', () => {
  it('works under a strict CSP with Trusted Types, though a second copy is loaded', async (test) => {
    pages['/twice'] = file(
      'text/html',
      page(TAG + TOOLS, SCRIPT + SCRIPT.replace('src="', `src="http://cdn.test:${site.port}`)),
      {
        'content-security-policy': STRICT.replace("'self'", `'self' http://cdn.test:${site.port}`),
      },
    );
    for (const path of ['/strict', '/twice']) {
      const { tab, part, press, askToBuy, approve } = await visit(test, path);
      await askToBuy();
      await approve();
      const buffer = await tab.screenshot({ clip: { x: 0, y: 0, width: 9, height: 9 }, caret: 'initial' });
      await part('composer').locator('[type=file]').setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer });
      await press('Remove a.png');
      await press('Chats');
      await part('threads').getByText('Buy it').waitFor();
    }
  });

  it('works over plain HTTP, with the script from another origin', async (test) => {
    pages['/cdn'] = page(TAG + TOOLS, SCRIPT.replace('src="', `src="http://cdn.test:${site.port}`));
    const { tab, askToBuy, approve } = await visit(test, '/cdn', { origin: `http://shop.test:${site.port}` });
    assert.equal(await tab.evaluate(() => isSecureContext), false);
    await askToBuy();
    await approve();
  });

  it('loads its entry once when the address has a query string', async (test) => {
    const { scripts, askToBuy } = await visit(test, '/versioned');
    await askToBuy();
    assert.equal(scripts.filter((response) => response.url().includes('agent-chat.js')).length, 1);
  });

  it('looks the same under hostile CSS, a large root font and a transformed ancestor', async (test) => {
    const looks = [];
    for (const path of ['/', '/hostile']) {
      const { part, askToBuy } = await visit(test, path, { reducedMotion: 'reduce' });
      await askToBuy();
      const color = await part('approval').evaluate((card) => getComputedStyle(card).color);
      looks.push([
        color,
        ...(await Promise.all(['launcher', 'panel', 'approval'].map((name) => part(name).boundingBox()))),
      ]);
    }
    assert.deepEqual(looks[1], looks[0]);
  });

  it('takes properties that were set before the tag was defined', async (test) => {
    site.model.turns.splice(0, Infinity, { calls: [{ name: 'look' }] }, (request) => request.messages.at(-1).content);
    const { tab, sees } = await visit(test, '/early');
    assert.equal((await tab.evaluate(() => window.result)).text, 'seen');
    await sees('seen');
  });

  it('moves nothing, adds no style or global of its own, and keeps typing from the page’s shortcuts', async (test) => {
    const { tab, part, askToBuy } = await visit(test, '/bare');
    const measure = () =>
      tab.evaluate(() => ({
        place: document.querySelector('#after').offsetTop,
        height: document.documentElement.scrollHeight,
        sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
        keys: document.body.dataset.key,
        // Lit keeps a registry of its versions on the window.
        globals: Object.keys(window).filter((name) => !/^(lit|reactiveElement|__playwright)/.test(name)),
      }));
    await tab.evaluate(() => addEventListener('keydown', ({ key }) => (document.body.dataset.key = key)));
    const untouched = await measure();
    await tab.evaluate(() => import('/agent-chat/agent-chat.js').then(() => import('/tools.js')).then(() => {}));
    await askToBuy();
    await part('input').pressSequentially('/?k');
    assert.deepEqual(await measure(), untouched);
  });

  it('stays above a phone’s keyboard', async (test) => {
    const { tab, part, press } = await visit(test, '/', { viewport: { width: 390, height: 800 }, hasTouch: true });
    await press('Chat');
    await part('input').waitFor();
    // No desktop browser has a keyboard that shrinks the visual viewport, so this stands in for one.
    await tab.evaluate(() => {
      Object.defineProperty(visualViewport, 'height', { value: 450 });
      visualViewport.dispatchEvent(new Event('resize'));
    });
    await tab.waitForFunction((panel) => panel.offsetHeight === 450, await part('panel').elementHandle());
  });

  for (const framework of ['turbo', 'htmx']) {
    it(`carries an approval through a swap by ${framework}`, async (test) => {
      const { tab, askToBuy, approve } = await visit(test, `/${framework}`);
      await askToBuy();
      const old = await tab.locator('agent-chat').elementHandle();
      await tab.getByText('Next').click();
      await tab.getByText('Second page').waitFor();
      assert.equal(await old.evaluate((element) => element.isConnected), false);
      await approve();
    });
  }
});

describe('after a page load', () => {
  it('is open or closed as it was, with its draft', async (test) => {
    const { tab, part, press, send, sees } = await visit(test, '/');
    await press('Chat');
    await send('Hi', 'Hello');
    await sees('Hello');
    await part('input').fill('half a thought');
    await tab.reload();
    await sees('Hello');
    assert.equal(await part('input').inputValue(), 'half a thought');
    await press('Close');
    await tab.reload();
    assert.equal(await part('launcher').getAttribute('aria-expanded'), 'false');
  });

  it('resumes a run with the panel closed, and marks the launcher for its approval', async (test) => {
    const { tab, part, press, send, sees, approve } = await visit(test, '/');
    await press('Chat');
    await send('Buy it', { text: 'Hold on', hold: new Promise(() => {}) }, { calls: [{ name: 'buy' }] }, 'Bought');
    await sees('Hold on');
    await press('Close');
    await tab.reload();
    await tab.locator('[part=launcher][aria-description="Approval needed"]').waitFor();
    assert.equal(await part('panel').isVisible(), false);
    await press('Chat');
    await approve();
  });

  it('still marks an approval that waits in another chat', async (test) => {
    const { tab, press, askToBuy } = await visit(test, '/');
    const mark = tab.locator('[part=threads-button][aria-description]');
    await askToBuy();
    await press('New chat');
    await mark.waitFor();
    await tab.reload();
    await mark.waitFor();
    await press('Close');
    await tab.reload();
    await tab.locator('[part=launcher][aria-description]').waitFor();
  });

  it('reopens in a new tab when the one with the run has gone', async (test) => {
    const { tab, askToBuy } = await visit(test, '/');
    await askToBuy();
    const next = await tab.context().newPage();
    await tab.close();
    await next.goto(site.origin);
    await next.getByRole('button', { name: 'Approve' }).waitFor();
  });

  it('offers to continue a run left long ago', async (test) => {
    const { tab, press, send, sees } = await visit(test, '/');
    await press('Chat');
    await send('Go', { text: 'Hold on', hold: new Promise(() => {}) }, 'Finished');
    await sees('Hold on');
    await tab.addInitScript((later) => (Date.now = () => later + performance.now()), Date.now() + 864e5);
    await tab.reload();
    await sees('left unfinished');
    await press('Continue');
    await sees('Finished');
  });

  it('warns that a call cut short may have gone through', async (test) => {
    const { tab, press, sees, askToBuy } = await visit(test, '/');
    await askToBuy();
    await tab.evaluate(`for (const tool of document.querySelector('agent-chat').tools)
      tool.execute = () => new Promise(() => (window.started = true))`);
    await press('Approve');
    await tab.waitForFunction(() => window.started);
    await tab.reload();
    await sees('may have gone through');
  });

  it('goes on, and says so, when storage is refused', async (test) => {
    const { tab, part, press, send, sees } = await visit(test, '/', { faultsExpected: true });
    await tab.addInitScript(`for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, { get() { throw new DOMException('Blocked', 'SecurityError') } })`);
    await tab.reload();
    await press('Chat');
    await send('Hi', 'Hello');
    await sees('Hello');
    await part('notice').getByText('not letting this chat be saved').waitFor();
  });
});
