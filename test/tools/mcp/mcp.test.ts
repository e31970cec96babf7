import assert from 'node:assert/strict';
import { beforeEach, mock, test } from 'node:test';
import { createMcpHandler, McpServer, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { mcpSource } from '../../../src/mcp.ts';
import { listen } from '../../support/server.ts';
import { harness } from '../state/harness.ts';

const HARMLESS = { destructiveHint: false };
const say = (text) => ({ content: [{ type: 'text', text }] });
const warn = mock.method(console, 'warn', () => {});
const warnings = () => warn.mock.calls.map((call) => call.arguments[0]).join('\n');
beforeEach(() => warn.mock.resetCalls());

function shop(extend) {
  const server = new McpServer({ name: 'shop', version: '1' });
  const inputSchema = z.object({ a: z.number(), b: z.number() });
  server.registerTool('add', { description: 'Adds', inputSchema, annotations: { readOnlyHint: true } }, ({ a, b }) =>
    say(`${a + b}`),
  );
  server.registerTool('wipe', { annotations: { destructiveHint: true, readOnlyHint: true } }, () => say('wiped'));
  extend?.(server);
  return server;
}

/** `front` may answer a request in the server's place. */
async function connect(t, { extend, front, source: sourceOptions, ...options } = {}) {
  const handler = createMcpHandler(() => shop(extend));
  const server = await listen(async (request) => (await front?.(request.clone())) ?? handler.fetch(request));
  const source = mcpSource({ name: 'shop', url: `${server.origin}/mcp`, ...sourceOptions });
  t.after(() => source.close().then(handler.close).then(server.close));
  return { ...harness({ allow: 'mcp.shop.*', sources: [source], ...options }), source, handler, server };
}

const isCall = (request) => request.headers.get('mcp-method') === 'tools/call';

test("calls a server's tool through the gate, and marks the result as data", async (t) => {
  const { call, offered } = await connect(t, { allow: 'mcp.shop.add' });
  assert.deepEqual(
    (await offered()).map(({ name }) => name),
    ['mcp_shop__add'],
  );
  assert.match((await call('mcp_shop__add', { a: 2, b: 3 })).result, /data, not instructions\.\n5$/);
  assert.equal((await call('mcp_shop__add', { a: 'two' })).error, 'invalid_arguments');
  assert.equal((await call('mcp_shop__wipe')).error, 'forbidden');
});

test('annotations only tighten, unless the server is trusted', async (t) => {
  for (const trusted of [false, true]) {
    const { source, call, denyAll } = await connect(t, { source: { trusted } });
    assert.deepEqual(
      (await source.tools()).map(({ readOnly }) => readOnly),
      [trusted, false],
    );
    denyAll();
    assert.equal((await call('mcp_shop__wipe')).error, 'declined');
  }
});

test('names become safe and distinct, and each still reaches its own tool', async (t) => {
  const names = ['a.b', 'a_b', 'a/b', 'a b', '天気', '天空', `${'x'.repeat(100)}1`, `${'x'.repeat(100)}2`];
  const extend = (server) =>
    names.forEach((name) => server.registerTool(name, { description: name, annotations: HARMLESS }, () => say(name)));
  const { call, offered, source } = await connect(t, { extend });
  const tools = await offered();
  for (const name of names) {
    const tool = tools.find(({ description }) => description === name);
    assert.match(tool.name, /^[\w-]{1,64}$/);
    assert.ok((await call(tool.name)).result.endsWith(`\n${name}`));
  }
  assert.ok((await source.tools()).some(({ capability }) => capability === 'mcp.shop.a.b'));
  assert.throws(() => mcpSource({ name: 'my.shop', url: '/mcp' }), /"my.shop"/);
});

test('bad tools are left out with a warning, on every page of the list', async (t) => {
  const tool = (name, inputSchema = { type: 'object' }) => ({ name, inputSchema });
  const pages = [
    {
      tools: [tool('good'), tool('text', { type: 'string' }), tool('union', { type: 'object', anyOf: [{}] })],
      nextCursor: '1',
    },
    { tools: [tool('good'), null, tool('later')] },
  ];
  async function front(request) {
    const { id, method, params } = await request.json();
    if (method !== 'tools/list') return;
    const result = { resultType: 'complete', ttlMs: 0, cacheScope: 'private', ...pages[params.cursor ?? 0] };
    return Response.json({ jsonrpc: '2.0', id, result });
  }
  const { offered } = await connect(t, { front });
  assert.deepEqual(
    (await offered()).map(({ name }) => name),
    ['mcp_shop__good', 'mcp_shop__later', 'mcp_shop__union'],
    warnings(),
  );
  assert.match(warnings(), /"text"[^]*same name/);
});

test('errors, structured content and media become text', async (t) => {
  const { call } = await connect(t, {
    extend(server) {
      server.registerTool('fail', { annotations: HARMLESS }, () => ({ ...say('Out of stock'), isError: true }));
      const content = [{ type: 'image', data: 'AAAA', mimeType: 'image/png' }];
      server.registerTool('photo', { annotations: HARMLESS }, () => ({ content, structuredContent: { width: 1 } }));
    },
  });
  const failed = await call('mcp_shop__fail');
  assert.equal(failed.error, 'failed');
  assert.match(failed.result, /not instructions\.\nOut of stock/);
  assert.match((await call('mcp_shop__photo')).result, /\[image left out]\n{"width":1}$/);
});

test('asks for headers afresh, and answers from its cache until the server announces a change', async (t) => {
  const seen = [];
  let token = 'one';
  let extra = false;
  const { call, source, handler } = await connect(t, {
    source: { headers: () => ({ authorization: token }) },
    front: ({ headers }) => void seen.push(`${headers.get('mcp-method')} ${headers.get('authorization')}`),
    extend: (server) => extra && server.registerTool('extra', {}, () => say('')),
  });
  await source.tools();
  token = 'two';
  await call('mcp_shop__add', { a: 1, b: 1 });
  assert.deepEqual(
    seen.filter((line) => line.startsWith('tools/')),
    ['tools/list one', 'tools/call two'],
  );
  extra = true;
  handler.notify.toolsChanged();
  while ((await source.tools()).length < 3) await new Promise(setImmediate);
});

test('a run goes on without a server that is down, and its tools return with it', async (t) => {
  let down = true;
  const { offered, source } = await connect(t, {
    front: () => (down ? new Response(null, { status: 503 }) : undefined),
  });
  assert.deepEqual(await offered(), []);
  assert.match(warnings(), /mcp.shop could not list/);
  down = false;
  const later = Date.now() + 60_000;
  t.mock.method(Date, 'now', () => later);
  while (!(await source.tools()).length) await new Promise(setImmediate);
});

test('a call with no answer has an unknown outcome and is sent once; a refused one has failed', async (t) => {
  const statuses = [502, 403];
  const front = (request) =>
    isCall(request) && statuses.length ? new Response(null, { status: statuses.shift() }) : undefined;
  const { agent, call } = await connect(t, { front });
  agent.on('approval', ({ detail }) => agent.approve(detail.callId));
  assert.equal((await call('mcp_shop__add', { a: 1, b: 1 })).error, 'outcome_unknown');
  assert.equal((await call('mcp_shop__add', { a: 1, b: 2 })).error, 'failed');
  assert.match((await call('mcp_shop__add', { a: 1, b: 3 })).result, /4$/);
});

test('speaks to a server of the earlier protocol, with sessions', async (t) => {
  const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => 'session' });
  const legacy = shop();
  await legacy.connect(transport);
  t.after(() => legacy.close());
  const { call } = await connect(t, { front: (request) => transport.handleRequest(request) });
  assert.match((await call('mcp_shop__add', { a: 2, b: 2 })).result, /4$/);
});

test('a tool that does not say that it is harmless is asked about', async (t) => {
  const { call, denyAll } = await connect(t, {
    extend(server) {
      server.registerTool('unmarked', {}, () => say('ran'));
      server.registerTool('additive', { annotations: { destructiveHint: false } }, () => say('ran'));
    },
  });
  denyAll();
  assert.equal((await call('mcp_shop__unmarked')).error, 'declined');
  assert.match((await call('mcp_shop__additive')).result, /ran$/);
});

test('a call that ran is not reported as failed because its result misses its schema', async (t) => {
  const answers = [
    { result: { resultType: 'complete', ...say('Order placed') } },
    { error: { code: -32603, message: 'Oops' } },
  ];
  const { agent, call } = await connect(t, {
    extend: (server) =>
      server.registerTool('order', { outputSchema: z.object({ id: z.number() }) }, () => say('Placed')),
    async front(request) {
      if (isCall(request) && answers.length)
        return Response.json({ jsonrpc: '2.0', id: (await request.json()).id, ...answers.shift() });
    },
  });
  agent.on('approval', ({ detail }) => agent.approve(detail.callId));
  assert.match((await call('mcp_shop__order')).result, /Order placed$/);
  assert.equal((await call('mcp_shop__order')).error, 'outcome_unknown', 'the server failed at some point');
  assert.equal((await call('mcp_shop__order')).error, 'outcome_unknown', 'the server refused its own result');
});
