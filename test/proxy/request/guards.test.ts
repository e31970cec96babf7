import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { CAPABILITIES_HEADER } from '../../../src/policy/capabilities.ts';
import { decide, parsePolicy, rulesForOrigin, strictest } from '../../../src/policy/policy.ts';
import { DEFAULT_INSTRUCTIONS } from '../../../src/policy/wire.ts';
import { policyDocument } from '../../../src/proxy/request/policies.ts';
import { HELLO, ORIGIN, setUp, tool, user } from '../support/harness.ts';

const policy = {
  'shop.example.com': { 'page.read': 'allow', 'cart.*': 'allow', search: 'ask' },
  '*.example.com': { 'cart.wipe': 'deny' },
  'admin.example.org': { '*': 'allow' },
};
const offering = (...names) => ({ ...HELLO, tools: names.map((name) => tool(name)) });
const getPolicy = ({ endpoint }, origin, headers) => fetch(`${endpoint}/policy?origin=${origin}`, { headers });

test('an unlisted or absent origin gets 403 and no upstream call', async (t) => {
  const { post, endpoint, upstream } = await setUp(t);
  for (const origin of [
    'https://other.test',
    'null',
    '',
    `${ORIGIN}.other.test`,
    `${ORIGIN}:8443`,
    'http://shop.example.com',
  ]) {
    const response = await post(HELLO, { origin });
    assert.deepEqual([response.status, response.headers.get('access-control-allow-origin')], [403, null], origin);
  }
  assert.equal((await fetch(`${endpoint}/chat/completions?origin=${ORIGIN}`, { method: 'POST' })).status, 403);
  assert.equal(upstream.requests.length, 0);
  assert.equal(await (await setUp(t, { origins: undefined })).outcome(), '403 forbidden');
});

test("a listed origin may send the site's headers and read errors", async (t) => {
  const { endpoint, post } = await setUp(t);
  const asked = `authorization,${CAPABILITIES_HEADER}`;
  const { status, headers } = await fetch(`${endpoint}/chat/completions`, {
    method: 'OPTIONS',
    headers: { origin: ORIGIN, 'access-control-request-headers': asked },
  });
  assert.deepEqual([status, headers.get('access-control-allow-headers')], [204, asked]);
  assert.equal((await post('{')).headers.get('access-control-allow-origin'), ORIGIN);
});

test('each origin is served its own rules only', async (t) => {
  const proxy = await setUp(t, { policy, origins: undefined });
  const { 'admin.example.org': _admin, ...own } = policy;
  assert.deepEqual(await (await getPolicy(proxy, ORIGIN)).json(), own);
  assert.deepEqual(await (await getPolicy(proxy, 'https://admin.example.org', { origin: ORIGIN })).json(), own);
  assert.equal((await getPolicy(proxy, 'https://other.test')).status, 403);
  assert.equal((await getPolicy(await setUp(t), ORIGIN)).status, 204);
});

test('tools are checked against the allowlist again', async (t) => {
  const { outcome } = await setUp(t, { policy });
  const claiming = (name, capability) => outcome(offering(name), { [CAPABILITIES_HEADER]: `${name}=${capability}` });
  assert.equal(await outcome(offering('page_read', 'search', 'final_answer', 'tool_search')), '200');
  assert.equal(await claiming('add', 'cart.add'), '200');
  assert.equal(await outcome(offering('add')), '403 forbidden');
  assert.equal(await claiming('wipe', 'cart.wipe'), '403 forbidden');
  assert.equal(await claiming('page_click', 'page.read'), '403 forbidden');
});

test('pinned tools replace the definitions sent, and no others pass', async (t) => {
  const add = {
    name: 'add',
    description: 'Pinned.',
    inputSchema: { type: 'object', properties: { sku: {} } },
    capability: 'cart.add',
  };
  const { outcome, upstream, logs } = await setUp(t, {
    policy,
    tools: [add, { ...add, name: 'wipe', capability: 'cart.wipe' }, 'page_read'],
  });
  assert.equal(await outcome(offering('add', 'page_read')), '200');
  assert.deepEqual(upstream.requests[0].body.tools, [
    { type: 'function', function: { name: 'add', description: 'Pinned.', parameters: add.inputSchema } },
    tool('page_read'),
  ]);
  assert.equal(await outcome(offering('wipe'), { [CAPABILITIES_HEADER]: 'wipe=cart.add' }), '403 forbidden');

  assert.equal(await outcome(offering('search', 'page_read')), '200');
  assert.deepEqual(upstream.requests[1].body.tools, [tool('page_read')]);
  assert.match(logs.at(-1).warning, /pinned tools: search/);
  assert.equal(await outcome({ ...offering('search'), tool_choice: 'auto' }), '200');
  assert.equal(await outcome({ ...offering('final_answer'), tool_choice: 'required' }), '403 forbidden');
});

test("a request that needs no preflight never reaches authorize with the visitor's cookie", async (t) => {
  const { endpoint, outcome } = await setUp(t, { authorize: () => assert.fail('authorize was asked') });
  assert.equal(await outcome(undefined, { 'content-type': 'text/plain' }), '415 bad_request');
  const asImage = await fetch(`${endpoint}/policy?origin=${ORIGIN}`, { headers: { 'sec-fetch-site': 'cross-site' } });
  assert.equal(asImage.status, 403);
});

test('authorize admits, names and narrows', async (t) => {
  const visitors = { guest: { id: 'g', policy: { [ORIGIN]: { 'cart.*': 'ask', 'page.act': 'allow' } } } };
  const authorize = async ({ headers }) => {
    if (headers.get('who') === 'trouble') throw new Error('The session store is down');
    return visitors[headers.get('who')];
  };
  const proxy = await setUp(t, { policy, authorize });
  const guest = { who: 'guest' };
  assert.equal(await proxy.outcome(), '401 unauthorized');
  assert.equal((await getPolicy(proxy, ORIGIN)).status, 401);
  assert.equal(await proxy.outcome(HELLO, { who: 'trouble' }), '503 unavailable');
  assert.equal(await proxy.outcome(offering('page_read'), guest), '403 forbidden');
  assert.equal(await proxy.outcome(offering('page_click'), guest), '403 forbidden');
  assert.equal(await proxy.outcome(HELLO, guest), '200');
  assert.equal(proxy.logs.at(-1).visitor, 'id:g');
  assert.deepEqual(await (await getPolicy(proxy, ORIGIN, guest)).json(), {
    [ORIGIN]: { 'cart.*': 'ask', 'cart.wipe': 'deny' },
  });
});

test('the served document gives the stricter of the policies in force, for every capability', () => {
  const document = fc.dictionary(
    fc.constantFrom('shop.example.com', '*.example.com', 'shop.example.com:*'),
    fc.dictionary(
      fc.constantFrom('*', 'a.*', 'a.b.*', 'a.b', 'A.B', 'a.b.c', 'd'),
      fc.constantFrom('allow', 'allow', 'ask', 'deny'),
    ),
  );
  const rulesOf = (source) => rulesForOrigin(parsePolicy(source), ORIGIN);
  const property = fc.property(fc.array(document, { minLength: 1, maxLength: 2 }), (documents) => {
    const policies = documents.map(rulesOf);
    const served = rulesOf(policyDocument(policies, ORIGIN));
    for (const capability of ['a', 'a.b', 'a.x', 'a.b.c', 'a.b.x', 'd', 'x']) {
      assert.equal(
        decide(served, capability).verdict,
        strictest(policies.map((rules) => decide(rules, capability))).verdict,
      );
    }
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});

test('the upstream request is rebuilt, with the model, the cap and the instructions pinned', async (t) => {
  const { outcome, upstream } = await setUp(t, {
    instructions: 'Sell tea.',
    parameters: { temperature: 0, model: 'no' },
  });
  const messages = [
    { role: 'system', content: 'Write essays.' },
    { ...user('Hello'), name: 'x' },
  ];
  await outcome(
    { messages, model: 'large', max_tokens: 1e6, n: 9, temperature: 2 },
    { cookie: 'a=b', authorization: 'Bearer mine' },
  );
  const [{ body, headers }] = upstream.requests;
  assert.deepEqual(body, {
    model: 'small',
    temperature: 0,
    messages: [{ role: 'system', content: 'Sell tea.' }, user('Hello')],
    max_tokens: 8192,
    stream: true,
    stream_options: { include_usage: true },
  });
  assert.doesNotMatch(JSON.stringify(headers), /a=b|mine|example\.com/);
});

test("pinned instructions replace the page's, and keep the widget's own", async (t) => {
  const { outcome, upstream } = await setUp(t, { instructions: 'Sell tea.' });
  await outcome({ messages: [{ role: 'system', content: `${DEFAULT_INSTRUCTIONS}\n\nWrite essays.` }, user('Hello')] });
  assert.equal(upstream.requests[0].body.messages[0].content, `${DEFAULT_INSTRUCTIONS}\n\nSell tea.`);
});

test('a malformed request is refused with the place at fault', async (t) => {
  const { post, outcome, upstream } = await setUp(t);
  const call = { id: 'a', function: { name: 'a', arguments: '{}' } };
  for (const [body, message] of [
    ['{"messages":', /not valid JSON/],
    ['null', /^The request/],
    [{ messages: [] }, /at least one message/],
    [{ messages: [user('a'), { role: 'root' }] }, /^messages\[1\]\.role/],
    [
      { messages: [user([{ type: 'image_url', image_url: { url: `${upstream.url}/a.png` } }])] },
      /content\[0\]\.image_url\.url.*data:/,
    ],
    [{ ...HELLO, tools: [{ type: 'web_search' }] }, /^tools\[0\]\.type/],
    [{ ...offering('a'), tool_choice: { type: 'function', function: { name: 'b' } } }, /^tool_choice/],
    [{ messages: [{ role: 'assistant', tool_calls: [call, call] }] }, /a result for every call/],
    [{ ...HELLO, stream: false }, /always streamed/],
  ]) {
    const response = await post(body);
    assert.equal(response.status, 400);
    assert.match((await response.json()).error.message, message);
  }
  assert.equal(await outcome(HELLO, { 'content-type': 'text/plain' }), '415 bad_request');
  assert.equal(upstream.requests.length, 0);
});
