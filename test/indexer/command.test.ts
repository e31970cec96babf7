import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { runIndexCommand } from '../../src/indexer/command.ts';
import { fromIndexedText } from '../../src/tools/site/content/indexed-text.ts';
import { listen } from '../support/server.ts';

const page = (body, head = '') => `<!doctype html><html lang="en"><head>${head}</head><body>${body}</body></html>`;

function folderOf(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'agent-chat-index-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

async function run(t, ...args) {
  const log = t.mock.method(console, 'log', () => {});
  await runIndexCommand(args).finally(() => log.mock.restore());
  return log.mock.calls.map((call) => call.arguments[0]).join('\n');
}

/** Each indexed page's sections, by its address. */
function stored(bundle) {
  const fragments = readdirSync(join(bundle, 'fragment')).map((file) =>
    JSON.parse(gunzipSync(readFileSync(join(bundle, 'fragment', file))).subarray('pagefind_dcd'.length)),
  );
  const sectionsOf = ({ content, anchors }) =>
    fromIndexedText(
      content.replaceAll('\u200b', ''),
      anchors.map(({ id }) => id),
    );
  return Object.fromEntries(fragments.map((fragment) => [fragment.url, sectionsOf(fragment)]));
}

test('indexes a folder with its headings and lines, and says what it skipped and why', async (t) => {
  const site = folderOf(t, {
    'index.html': page(
      '<nav>Menu</nav><h1>Tea</h1><p>Fresh <b data-agent-private>margin</b></p><section id="a&b"><h2>Brew</h2><pre>a <1\nb</pre></section>',
    ),
    'Über uns #1.HTM': Buffer.from(`\ufeff${page('<p>Grüße</p>')}`, 'utf16le'),
    'draft.html': page('<p>Draft</p>', '<META NAME="Robots" CONTENT="NoIndex, follow">'),
    'staff.html': '<html data-agent-private><title>Staff</title><p>Pay',
    'login.html': page('<h1>Sign in</h1><input type="password">'),
    'app.html': page('<div id="root"></div><script src="app.js"></script>'),
    'old.html': page('', '<meta http-equiv="refresh" content="0; url=/">'),
    '404.html': page('<p>Lost</p>'),
  });
  const output = await run(t, site);
  assert.deepEqual(stored(join(site, 'pagefind')), {
    '/': [
      { heading: 'Tea', id: undefined, lines: ['Fresh'] },
      { heading: 'Brew', id: 'a&b', lines: ['a <1', 'b'] },
    ],
    '/%C3%9Cber%20uns%20%231.HTM': [{ heading: '', id: undefined, lines: ['Grüße'] }],
  });
  for (const said of [
    'noindex.\n  /draft',
    'private.\n  /staff',
    'sign-in page.\n  /login',
    'scripts run.\n  /app',
    'another page.\n  /old',
    'error page.\n  /404',
    'Left out 1 part',
    'Read 8 of 8',
    'Indexed 2 of 8',
  ]) {
    assert.ok(output.includes(said), `${said}\n${output}`);
  }
});

test('withholds what is secret for its column or caption, and a private title', async (t) => {
  const site = folderOf(t, {
    'a.html': page(
      `<table><tr><th>Door<th>PIN<th>Order<tr><td>Front<td>7391<td>5512</table>
      <dl><dt>Password<dd>hunter2024</dl><p>Password: <b>swordfish</b>`,
      '<title data-agent-private>Merger</title>',
    ),
  });
  await run(t, site);
  assert.deepEqual(stored(join(site, 'pagefind'))['/a.html'][0].lines, [
    'Door | PIN | Order',
    'Front | (hidden) | 5512',
    'Password',
    '(hidden)',
    'Password: (hidden)',
  ]);
  const [fragment] = readdirSync(join(site, 'pagefind/fragment'));
  assert.doesNotMatch(String(gunzipSync(readFileSync(join(site, 'pagefind/fragment', fragment)))), /Merger/);
});

test('keeps a short page that has a sign-in box in its header', async (t) => {
  const hours = 'We are open from nine to five on weekdays, and until noon on Saturdays.';
  const site = folderOf(t, { 'a.html': page(`<header><input type="password"></header><p>${hours}`) });
  await run(t, site);
  assert.deepEqual(stored(join(site, 'pagefind'))['/a.html'][0].lines, [hours]);
});

test('keeps the lines of Japanese, and leaves nothing of an earlier index', async (t) => {
  const site = folderOf(t, {
    'a.html': '<h1 id="x">送料について</h1><p>送料は無料です</p><p>返品できます</p>',
    'b.html': '<p>ひみつ',
  });
  await run(t, site);
  rmSync(join(site, 'b.html'));
  await run(t, site);
  assert.deepEqual(stored(join(site, 'pagefind')), {
    '/a.html': [{ heading: '送料について', id: 'x', lines: ['送料は無料です', '返品できます'] }],
  });
});

test('indexes nested sitemaps from the origin that serves them, and follows no redirect off it', async (t) => {
  let strayed = false;
  const other = await listen(() => new Response(String((strayed = true))));
  const html = (headers) =>
    new Response(page('<p>Words</p>'), { headers: { 'content-type': 'text/html', ...headers } });
  const locations = (...paths) => paths.map((path) => `<loc> ${other.origin}${path} </loc>`).join('');
  const routes = {
    '/sitemap.xml': () => new Response(`<sitemapindex>${locations('/pages.xml.gz', '/sitemap.xml')}</sitemapindex>`),
    '/pages.xml.gz': () =>
      new Response(gzipSync(`<urlset>${locations('/a?x=1&amp;y=2', '/away', '/gone', '/hidden')}</urlset>`)),
    '/a': () => html(),
    '/away': () => Response.redirect(other.origin),
    '/hidden': () => html({ 'x-robots-tag': 'noindex' }),
  };
  const site = await listen(({ url }) => routes[new URL(url).pathname]?.() ?? new Response(null, { status: 404 }));
  t.after(() => Promise.all([site.close(), other.close()]));
  const out = join(folderOf(t), 'pagefind');
  const output = await run(t, site.origin, '--out', out);
  assert.deepEqual(Object.keys(stored(out)), [`${site.origin}/a?x=1&y=2`]);
  assert.match(output, /another site.*status 404.*noindex/s);
  assert.equal(strayed, false);
});

test('names the cause of a mistake, and replaces nothing that is not an index', async (t) => {
  const site = folderOf(t, { 'index.html': page('<p>Words</p>') });
  await assert.rejects(run(t), /Give one folder/);
  await assert.rejects(run(t, join(site, 'missing')), /is not a folder/);
  await assert.rejects(run(t, folderOf(t)), /no HTML files/);
  await assert.rejects(run(t, folderOf(t, { 'a.html': page('') })), /Every page was skipped/);
  await assert.rejects(run(t, site, '--out', site), /holds "index.html", so it is not an index/);
  assert.ok(existsSync(join(site, 'index.html')));
});
