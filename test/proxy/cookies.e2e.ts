import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium, startSite } from '../support/site.ts';
import { setUp } from './support/harness.ts';

const markup = (endpoint, attributes) => `<script type="module" src="/agent-chat/agent-chat.js"></script>
<agent-chat endpoint="${endpoint}" ${attributes}></agent-chat>`;

test('an endpoint on another origin gets its cookie only with credentials="include"', async (t) => {
  const { endpoint, upstream, logs } = await setUp(t, {
    origins: ['http://app.shop.test:*'],
    policy: { 'http://app.shop.test:*': { 'page.read': 'allow' } },
    authorize: ({ headers }) => headers.get('cookie') === 'session=1' && { id: 'one' },
  });
  const api = endpoint.replace('127.0.0.1', 'api.shop.test');
  const site = await startSite({ '/with': markup(api, 'credentials=" Include "'), '/without': markup(api, '') });
  const browser = await launchChromium();
  t.after(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  const warnings = [];
  page.on('console', (message) => warnings.push(message.text()));
  await page.context().addCookies([{ name: 'session', value: '1', domain: 'api.shop.test', path: '/' }]);
  async function sendFrom(host, path) {
    await page.goto(`http://${host}:${site.port}${path}`);
    return page.locator('agent-chat').evaluate((chat) => chat.send('Hi'));
  }

  assert.equal((await sendFrom('app.shop.test', '/without')).error.code, 'unauthorized');
  assert.match(warnings.join('\n'), /credentials="include"/);
  assert.equal((await sendFrom('app.shop.test', '/with')).text, 'Hi there');
  assert.ok(upstream.requests[0].body.tools.length, 'the policy was read with the cookie too');
  const runId = await page.locator('agent-chat').evaluate((chat) => chat.agent.view.items.at(-1).runId);
  assert.match(logs.at(-1).traceparent, new RegExp(`^00-${runId}-`), "the run's ids passed CORS too");
  assert.equal((await sendFrom('blog.shop.test', '/with')).status, 'error');
  assert.equal(upstream.requests.length, 1);
});
