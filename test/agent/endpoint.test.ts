import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createAgent } from '../../src/agent.ts';
import { scriptedModel } from '../../src/testing.ts';
import { listen } from '../support/server.ts';
import { calls, codes, tool } from './harness.ts';

const ORIGIN = 'https://shop.example.com';
const serving = (rules) => () => Response.json({ 'shop.example.com': rules });

/** Calls tools a and b over real HTTP, and reports what came of it. */
async function attempt(t, answerPolicy, options = {}) {
  const warn = t.mock.method(console, 'warn', () => {});
  const model = scriptedModel([calls('a', 'b'), 'done']);
  const requests = [];
  const server = await listen((request) => {
    requests.push(request);
    return request.method === 'GET' ? answerPolicy(request) : model.fetch(request);
  });
  t.after(server.close);
  const tools = [tool('a'), tool('b', { capability: 'cart.b' })];
  const policy = typeof options.policy === 'string' ? server.origin + options.policy : options.policy;
  await createAgent({
    endpoint: `${server.origin}/api/${options.query ?? ''}`,
    origin: ORIGIN,
    tools,
    ...options,
    policy,
  }).send('go');
  return {
    requests,
    codes: codes(model),
    offered: model.requests[0].tools?.map((offer) => offer.function.name),
    warnings: warn.mock.calls.map((call) => call.arguments[0]),
  };
}
const status = (code) => () => new Response(null, { status: code });

describe('the two sources of policy', () => {
  it('allow nothing when there is neither, and say once for each tool what to add', async (t) => {
    const { codes, offered, warnings } = await attempt(t, status(204));
    assert.deepEqual([codes, offered, warnings.length], [['forbidden', 'forbidden'], undefined, 2]);
    assert.match(warnings[1], /Tool "b".*Add "cart.b" to the "allow"/);
  });

  it('let the page rule alone, as people type it', async (t) => {
    const { codes, requests } = await attempt(t, status(404), { allow: ' A,\n Cart.* , ' });
    assert.deepEqual(codes, ['ok', 'ok']);
    assert.equal(requests[1].headers.has('agent-chat-capabilities'), false);
  });

  it('let the endpoint rule alone, and tell it the capabilities', async (t) => {
    const { codes, offered, requests } = await attempt(t, serving({ 'cart.*': 'allow' }));
    assert.deepEqual([codes, offered], [['forbidden', 'ok'], ['b']]);
    assert.ok(requests[0].url.endsWith(`/api/policy?origin=${encodeURIComponent(ORIGIN)}`));
    assert.equal(requests[1].headers.get('agent-chat-capabilities'), 'b=cart.b');
  });

  it('take the stricter answer when there are both', async (t) => {
    const { codes, warnings } = await attempt(t, serving({ a: 'allow' }), { allow: '*' });
    assert.deepEqual(codes, ['ok', 'forbidden']);
    assert.match(warnings[0], /Add "cart.b" to the endpoint's policy/);
    assert.deepEqual((await attempt(t, serving({ '*': 'allow' }), { allow: 'cart.b' })).codes, ['forbidden', 'ok']);
  });

  for (const [fault, answer, cause] of [
    ['fails', status(500), /status 500.*endpoint-policy="off"/],
    ['is a web page', () => new Response('<!doctype html>'), /JSON/],
    ['is null', () => Response.json(null), /must be an object/],
    ['has a bad verdict', serving({ a: 'yes' }), /"a" on "shop.example.com" must be/],
    ['redirects', (request) => Response.redirect(new URL('/elsewhere', request.url)), /failed/],
  ]) {
    it(`allow nothing, and say why, when the endpoint's policy ${fault}`, async (t) => {
      const { codes, warnings } = await attempt(t, answer, { allow: '*' });
      assert.deepEqual([codes, warnings.length], [['forbidden', 'forbidden'], 1]);
      assert.match(warnings[0], cause);
    });
  }

  it('are both heard when the endpoint has a query, the model is null and the origin has a slash', async (t) => {
    const options = { allow: '*', query: '?site=1', model: null, origin: `${ORIGIN}/` };
    const { codes, requests } = await attempt(t, serving({ a: 'allow' }), options);
    assert.deepEqual(codes, ['ok', 'forbidden']);
    assert.match(requests[0].url, /\/api\/policy\?site=1&origin=/);
  });

  it("skip the endpoint's policy when told to", async (t) => {
    assert.deepEqual((await attempt(t, status(500), { allow: '*', endpointPolicy: 'off' })).codes, ['ok', 'ok']);
  });

  it("read a policy file with a byte-order mark, without sending it the site's credentials", async (t) => {
    const file = () => new Response('\uFEFF{\r\n"SHOP.example.com/": {"a": "Allow"}}');
    const options = { policy: '/policy.json', endpointPolicy: 'off', headers: { authorization: 'token' } };
    const { codes, requests } = await attempt(t, file, options);
    assert.deepEqual([codes, requests[0].headers.has('authorization')], [['ok', 'forbidden'], false]);
  });

  it('treat a missing policy file as a fault', async (t) => {
    assert.deepEqual((await attempt(t, status(404), { policy: '/gone.json', allow: '*' })).codes, [
      'forbidden',
      'forbidden',
    ]);
  });
});

describe('faults on the wire', () => {
  it('are retried, or left for Retry, without running a tool again', async (t) => {
    const model = scriptedModel([calls('add'), 'Added.']);
    const faults = [
      undefined,
      new Response('busy', { status: 503, headers: { 'retry-after': '0' } }),
      new Response('data: {"choices":[{"delta":{"content":"Add"}}]}\n\n', {
        headers: { 'content-type': 'text/event-stream' },
      }),
    ];
    const server = await listen((request) => (request.method === 'POST' && faults.shift()) || model.fetch(request));
    t.after(server.close);
    const add = tool('add');
    const agent = createAgent({ endpoint: server.origin, allow: 'add', tools: [add] });
    const { status, error } = await agent.send('go');
    assert.deepEqual([status, error.code, agent.view.items.at(-1).partialText], ['error', 'incomplete', 'Add']);
    assert.deepEqual(await agent.resume(), { status: 'done', text: 'Added.' });
    assert.deepEqual([add.runs.length, agent.view.items.map(({ type }) => type)], [1, ['user', 'turn', 'turn']]);
  });
});

describe('half a surrogate pair', () => {
  it('never reaches the wire', async (t) => {
    const model = scriptedModel(['ok']);
    const server = await listen(model.fetch);
    t.after(server.close);
    await createAgent({ endpoint: server.origin }).send('a😀'.slice(0, 2));
    assert.equal(model.requests[0].messages[1].content, 'a\uFFFD');
  });
});

describe('reasoning state', () => {
  it('returns to the model that made it and to no other', async (t) => {
    const bodies = [];
    const server = await listen(async (request) => {
      bodies.push(await request.json());
      const message = { content: 'hi', reasoning_details: [{ type: 'reasoning.encrypted', data: 'abc' }] };
      return Response.json({ choices: [{ message, finish_reason: 'stop' }] });
    });
    t.after(server.close);
    const agent = createAgent({ endpoint: server.origin, endpointPolicy: 'off', model: 'one' });
    await agent.send('a');
    await agent.send('b');
    agent.configure({ model: 'two' });
    await agent.send('c');
    assert.deepEqual(
      bodies.map((body) => JSON.stringify(body).includes('abc')),
      [false, true, false],
    );
  });
});
