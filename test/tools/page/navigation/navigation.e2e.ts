import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { launchChromium, startSite } from '../../../support/site.ts';

const browser = await launchChromium({ ignoreDefaultArgs: ['--disable-back-forward-cache'] });
after(() => browser.close());

const EVERYTHING = 'allow="page.read page.act page.navigate"';
const STAYING = 'allow="page.read page.act"';
const results = (request) => request.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
const call = (name, args = {}) => ({ calls: [{ name, args }] });

/** A turn that calls a tool on the control with this name in the latest result that shows it. */
const on =
  (name, tool = 'page_click', args = (ref) => ({ ref })) =>
  (request) => {
    const line = results(request)
      .join('\n')
      .split('\n')
      .findLast((text) => text.includes(`${name} [e`));
    return call(tool, args(/\[(e\d+)\]/.exec(line)[1]));
  };

/** Opens a site whose pages all carry the widget, and starts a run that reads the page and then plays `turns`. */
async function start(t, { pages, turns, policy = EVERYTHING, headers }) {
  const visits = [];
  const serve = (path, body) => (request) => {
    visits.push(`${request.method} ${path}`);
    if (typeof body === 'function') return body(request);
    const html = `<!doctype html><title>Page ${path}</title>${body}
      <script type="module" src="/agent-chat/agent-chat.js"></script><agent-chat open endpoint="/api" ${policy}></agent-chat>`;
    return new Response(html, { headers: { 'content-type': 'text/html', ...headers } });
  };
  const { promise: ended, resolve } = withResolvers();
  const last = (request) => (resolve(results(request).slice(1)), 'Done.');
  const routes = Object.fromEntries(Object.entries(pages).map(([path, body]) => [path, serve(path, body)]));
  const site = await startSite(routes, [call('page_read'), ...turns, last]);
  const context = await browser.newContext();
  t.after(() => context.close().then(() => site.close()));
  const page = await context.newPage();
  await page.goto(site.origin);
  await page.evaluate(() => void document.querySelector('agent-chat').send('Go'));
  return { page, site, visits, ended };
}

function withResolvers() {
  let resolve;
  return { promise: new Promise((done) => (resolve = done)), resolve };
}

const options = { timeout: 40_000 };

test('a run goes on across a link, a submit and an address, and no ref is used twice', options, async (t) => {
  const { ended, visits, site } = await start(t, {
    pages: {
      '/': '<a href="/form?token=s3cr3t" target="_blank">Order</a>',
      '/form': '<form method="post" action="/thanks"><input name="name" aria-label="Name"></form>',
      '/thanks': '<h1>Thank you</h1><button>Again</button>',
      '/help': '<h1>Help</h1>',
    },
    turns: [
      on('Order'),
      on('Name', 'page_fill', (ref) => ({ fields: [{ ref, value: 'Ana' }] })),
      on('Name', 'page_press', (ref) => ({ ref, key: 'Enter' })),
      on('Order'),
      call('page_navigate', { url: '/help' }),
    ],
  });
  const [clicked, , pressed, stale, opened] = await ended;
  assert.match(clicked, /^Clicked 'Order'.\sNow at \/form\?token=\(hidden\)\n[^]*Name \[e2\]/);
  assert.match(pressed, /Now at \/thanks[^]*# Thank you\nbutton Again \[e3\]/);
  assert.match(stale, /e1 is not on the page now/);
  assert.match(opened, /^Now at \/help[^]*# Help/);
  assert.deepEqual(visits, ['GET /', 'GET /form', 'POST /thanks', 'GET /help']);
  const sent = JSON.stringify(site.model.requests.at(-1));
  assert.ok(sent.includes('Title: Page /help') && !sent.includes('s3cr3t'));
  assert.equal(sent.match(/To act, use/g).length, 1);
});

test('going back is reported, and the run carries on', options, async (t) => {
  const { ended } = await start(t, {
    pages: { '/': '<a href="/next">Next</a>', '/next': 'Second' },
    turns: [on('Next'), call('page_navigate', { url: 'back' })],
  });
  assert.match((await ended)[1], /^Now at \/\n[^]*link Next/);
});

test('a page that returns from the back/forward cache carries the run on, and repeats nothing', options, async (t) => {
  const { ended, visits } = await start(t, {
    pages: {
      '/': `<a href="/next">Next</a><button onclick="this.after('Added')">Add</button>
        <script>onpageshow = (event) => event.persisted && document.body.append('Restored')</script>`,
      '/next': 'Second',
    },
    turns: [on('Next'), call('page_navigate', { url: 'back' }), on('Add'), on('Next')],
  });
  const [left, returned, added, leftAgain, ...more] = await ended;
  assert.match(left, /Now at \/next/);
  assert.match(returned, /^Now at \/\n[^]*Restored/);
  assert.match(added, /Added/);
  assert.match(leftAgain, /Now at \/next/);
  assert.deepEqual([more, visits], [[], ['GET /', 'GET /next', 'GET /next']]);
});

test('links are followed on a site with cross-document view transitions', options, async (t) => {
  const style =
    '<style>@view-transition { navigation: auto } ::view-transition-group(*) { animation-duration: .7s }</style>';
  const { ended } = await start(t, {
    pages: { '/': `${style}<a href="/a">First</a>`, '/a': `${style}<a href="/b">Second</a>`, '/b': `${style}End` },
    turns: [on('First'), on('Second')],
  });
  assert.match((await ended)[1], /Now at \/b[^]*End/);
});

test('a form sent by GET does not show its hidden, secret or private fields in the address', options, async (t) => {
  const { ended, site } = await start(t, {
    pages: {
      '/': `<form action="/found"><input name="q" value="mug"><input type="hidden" name="a" value="LEAK">
        <input type="password" name="b" value="LEAK"><p data-agent-private><input name="c[d]" value="LEAK"></p><button>Go</button></form>`,
      '/found': 'Found',
    },
    turns: [on('Go')],
  });
  assert.match((await ended)[0], /Now at \/found\?q=mug&a=\(hidden\)/);
  assert.doesNotMatch(JSON.stringify(site.model.requests), /LEAK/);
});

test('no ref is used twice when the site clears its storage', options, async (t) => {
  const { ended, page } = await start(t, {
    pages: { '/': '<a href="/out" onclick="localStorage.clear()">Sign out</a>', '/out': '<button>Delete</button>' },
    turns: [on('Sign out'), call('page_read'), call('page_read', { scope: 'page' })],
  });
  // Clearing the storage counts as signing out, which ends the run.
  await page.waitForURL('**/out');
  await page.evaluate(() => void document.querySelector('agent-chat').send('Again'));
  assert.match((await ended)[0], /Delete \[e2\]/);
});

test('a link or form that would open a new tab opens in this one, however it says so', options, async (t) => {
  const { ended, page } = await start(t, {
    pages: {
      '/': '<base target="_blank"><a href="/a">Base</a>',
      '/a': '<a href="/b" target="help">Named</a>',
      '/b': '<form action="/c"><button formtarget="_blank">Button</button></form>',
      '/c': '<a href="/d" onclick="window.open(href); return false">Script</a>',
      '/d': '<base target="_blank"><a href="/e">Last</a>',
      '/e': 'End',
    },
    turns: [...['Base', 'Named', 'Button', 'Script'].map((name) => on(name)), call('page_navigate', { url: '/e' })],
  });
  const addresses = (await ended).map((result) => /Now at (\S+)/.exec(result)?.[1]);
  assert.deepEqual(addresses, ['/a', '/b', '/c', '/d', '/e']);
  assert.equal(page.context().pages().length, 1);
});

test('a script opens no window, and the page gets its own functions back', options, async (t) => {
  const { ended, page, visits } = await start(t, {
    pages: {
      '/': `<button onclick="window.open('/x')">Open</button><button onclick="document.links[0].click()">Proxy</button>
        <button onclick="document.links[0].cloneNode().click()">Loose</button>
        <button onclick="document.forms[0].submit()">Post</button><form action="/x" method="post" target="_blank"></form>
        <a href="/x" target="_blank" hidden></a><script>const original = open</script>`,
      '/x': 'Elsewhere',
    },
    policy: STAYING,
    turns: ['Open', 'Proxy', 'Loose', 'Post'].map((name) => on(name)),
  });
  assert.equal((await ended).length, 4);
  for (const result of await ended) assert.match(result, /forbidden.*tried to open \/x/);
  assert.deepEqual([visits, page.context().pages().length], [['GET /'], 1]);
  await page.waitForFunction('open === original && !Object.hasOwn(history, "back")');
});

test('a Back button does not take the visitor off the site', options, async (t) => {
  const { ended, page, site } = await start(t, {
    pages: { '/': '<button onclick="history.back()">Back</button>' },
    turns: [on('Back')],
  });
  assert.match((await ended)[0], /forbidden.*which was stopped/);
  assert.equal(page.url(), `${site.origin}/`);
});

test('a single-page site is navigated by its own router, without a page load', options, async (t) => {
  const router = `<a href="/a">A</a><a href="/b" data-method="delete" onclick="document.title = 'Deleted'">X</a><a href="/b">B</a><main></main><script>
    addEventListener('click', (event) => {
      if (!event.target.href) return;
      event.preventDefault();
      setTimeout(() => { history.pushState(0, '', event.target.href); document.querySelector('main').textContent = 'View ' + location.pathname; }, 150);
    });
    navigation.addEventListener('navigate', (event) => event.destination.url.endsWith('/c') &&
      event.intercept({ handler: async () => { document.querySelector('main').textContent = 'Intercepted'; } }));</script>`;
  const { ended, visits } = await start(t, {
    pages: { '/': router },
    turns: [on('link A'), call('page_navigate', { url: '/b' }), call('page_navigate', { url: '/c' })],
  });
  const [first, second, third] = await ended;
  assert.match(first, /Now at \/a[^]*View \/a/);
  assert.match(second, /Title: Page \/\n[^]*View \/b/);
  assert.match(third, /Now at \/c[^]*Intercepted/);
  assert.deepEqual(visits, ['GET /']);
});

test('a Turbo visit is followed', options, async (t) => {
  const turbo = readFileSync(new URL(import.meta.resolve('@hotwired/turbo/dist/turbo.es2017-umd.js')));
  const head = '<script src="/turbo.js"></script>';
  const { ended } = await start(t, {
    pages: {
      '/': `${head}<a href="/next">Next</a>`,
      '/next': `${head}<h1>Second</h1>`,
      '/turbo.js': () => new Response(turbo, { headers: { 'content-type': 'text/javascript' } }),
    },
    policy: `${EVERYTHING} id="chat" data-turbo-permanent`,
    turns: [on('Next')],
  });
  assert.match((await ended)[0], /Now at \/next[^]*# Second/);
});

test('without page.navigate, no link, form, script or select leaves the page', options, async (t) => {
  const { ended, visits } = await start(t, {
    pages: {
      '/': `<a href="/x">Link</a><form><button>Submit</button></form><button onclick="location = '/x'">Script</button>
        <select aria-label="Jump" onchange="location = '/x'"><option>A<option>B</select>
        <button onclick="setTimeout(() => (location = '/x'), 200)">Late</button>`,
      '/x': 'Elsewhere',
    },
    policy: STAYING,
    turns: [
      ...['Link', 'Submit', 'Script'].map((name) => on(name)),
      on('Jump', 'page_fill', (ref) => ({ fields: [{ ref, value: 'B' }] })),
      on('Late'),
      call('page_wait', { seconds: 0.4 }),
    ],
  });
  const refusals = (await ended).slice(0, 4).map((result) => JSON.parse(result).code);
  assert.deepEqual(refusals, Array(4).fill('forbidden'));
  assert.deepEqual(visits, ['GET /']);
});

test('another origin is stopped when a script opens it, and asked about when a link does', options, async (t) => {
  const { ended, page, visits } = await start(t, {
    pages: {
      '/': `<button onclick="location = document.links[0].href">Script</button><a href="/x">Away</a>
        <script>document.links[0].hostname = 'other.test'</script>`,
      '/x': 'Elsewhere',
    },
    turns: [on('Script'), on('Away')],
  });
  await page.getByText(`Click 'Away', leaving this site for http://other.test`).first().waitFor();
  await page.locator('agent-chat-highlight').last().waitFor({ state: 'attached' });
  await page.getByRole('button', { name: 'Deny' }).click();
  assert.deepEqual(
    (await ended).map((result) => JSON.parse(result).code),
    ['forbidden', 'declined'],
  );
  assert.deepEqual(visits, ['GET /']);
});

test('a download and a cancelled load are answered on the page that stays', options, async (t) => {
  const { ended } = await start(t, {
    pages: {
      '/': `<a href="/file" download>Save</a><a href="/blocked">Blocked</a>
        <script>navigation.onnavigate = (event) => event.destination.url.endsWith('blocked') && event.preventDefault() || true</script>`,
      '/file': () => new Response('text'),
    },
    turns: [on('Save'), on('Blocked')],
  });
  const [saved, blocked] = await ended;
  assert.match(saved, /^Clicked 'Save'.\nA download started/);
  assert.match(blocked, /No new page has loaded/);
});

test('the ring is drawn under a strict policy with Trusted Types, and shifts nothing', options, async (t) => {
  const { ended, page } = await start(t, {
    pages: { '/': '<button>Pay</button><div contenteditable aria-label="Note"></div>' },
    headers: {
      'content-security-policy': `default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html`,
    },
    turns: [on('Note', 'page_fill', (ref) => ({ fields: [{ ref, value: 'Hello' }] })), on('Pay', 'page_show')],
  });
  assert.match((await ended)[0], /= "Hello"/);
  const seen = await page.evaluate(() => {
    const reports = new ReportingObserver(() => {}, { types: ['csp-violation'], buffered: true });
    const shifts = new PerformanceObserver(() => {});
    reports.observe();
    shifts.observe({ type: 'layout-shift', buffered: true });
    const moved = shifts.takeRecords().flatMap(({ sources }) => sources.map(({ node }) => node?.localName));
    const { outlineStyle, position } = getComputedStyle(document.querySelector('agent-chat-highlight'));
    return { outlineStyle, position, violations: reports.takeRecords().length, moved: moved.filter(Boolean) };
  });
  assert.deepEqual(seen, { outlineStyle: 'solid', position: 'fixed', violations: 0, moved: [] });
});
