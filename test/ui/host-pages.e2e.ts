import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launchChromium, startSite } from '../support/site.ts';

const SCRIPT = '<script type="module" src="/agent-chat/agent-chat.js"></script>';
const TAG = '<agent-chat id="help" endpoint="/api" allow="look" ask="buy"></agent-chat>';
const TOOLS = '<script type="module" src="/tools.js"></script>';
const STRICT = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";

const file = (type, body, headers) => () => new Response(body, { headers: { 'content-type': type, ...headers } });
const script = (body) => file('text/javascript', body);
const library = (path) => script(readFileSync(new URL(`../../node_modules/${path}`, import.meta.url)));
const page = (body, head = SCRIPT) =>
  `<!doctype html><html lang="en"><head><meta name="viewport" content="width=device-width">${head}</head><body>${body}`;
const turboPage = (body) => page(`${body}${TAG}`, `${SCRIPT}${TOOLS}<script src="/turbo.js"></script>`);

const pages = {
  '/favicon.ico': '',
  '/turbo.js': library('@hotwired/turbo/dist/turbo.es2017-umd.js'),
  '/htmx.js': library('htmx.org/dist/htmx.js'),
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

let site, browser;

before(async () => ([site, browser] = await Promise.all([startSite(pages), launchChromium()])));
after(() => Promise.all([browser.close(), site.close()]));

/** A fresh visitor. The test fails if the page logs an error, which a CSP violation does. */
async function visit(test, path, { origin = site.origin, faultsExpected, ...options } = {}) {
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
  const sees = (text) => part('transcript').getByText(text).waitFor();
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

  it('lets the visitor write while the agent loads, and gives the message back if it cannot', async (test) => {
    const { tab, part, press, send, sees } = await visit(test, '/', { faultsExpected: true });
    const requested = new Promise((resolve) => tab.route(/agent-chat\/agent-(?!chat\.js)/, resolve));
    await press('Chat');
    await send('Anyone there?');
    await sees('Anyone there?');
    await (await requested).abort();
    await part('notice').getByText('Reload the page').waitFor();
    assert.equal(await part('input').inputValue(), 'Anyone there?');
  });

  it('can be imported on a server', async () => {
    const { AgentChat, defineTool, ToolError } = await import('../../src/index.ts');
    assert.deepEqual(
      [AgentChat, defineTool, ToolError].map(({ name }) => name),
      ['AgentChat', 'defineTool', 'ToolError'],
    );
  });
});
