import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { startRequestSpan } from '../../../src/proxy/log/request-span.ts';
import { observed } from '../../../src/proxy/upstreams/chat-span.ts';
import { chat } from '../support/chat.ts';
import { KEY, listen, optionsFor, raw, refuse, scratch, standIn, user, visitorOf } from '../support/harness.ts';
import { run } from '../support/process.ts';

const CLI = fileURLToPath(new URL('../../../src/cli.ts', import.meta.url));
const SDK = new URL('../support/telemetry.js', import.meta.url).href;
const RUN_ID = '0123456789abcdef0123456789abcdef';
const RUN = { traceparent: `00-${RUN_ID}-${'b'.repeat(16)}-01`, 'agent-chat-run': `runId=${RUN_ID}&threadId=t1` };
const QUESTION = { messages: [user('Where is my marmalade?')] };
const REPLY = raw(
  [
    { choices: [{ delta: { content: 'In Lis' } }] },
    { choices: [{ delta: { content: 'bon' } }] },
    { choices: [{ delta: { tool_calls: [{ index: 0, id: 'c', function: { name: 'track', arguments: '{' } }] } }] },
    { choices: [{ delta: { tool_calls: [{ index: 0, function: { arguments: '}' } }] }, finish_reason: 'tool_calls' }] },
    { usage: { prompt_tokens: 30, completion_tokens: 7 } },
  ]
    .map((event) => `data: ${JSON.stringify(event)}\n\n`)
    .join(''),
);

const plain = (value) => value.arrayValue?.values.map(plain) ?? Object.values(value)[0];
const withPlainAttributes = (item) => ({
  ...item,
  attributes: Object.fromEntries(item.attributes.map(({ key, value }) => [key, plain(value)])),
});

/** What a collector has been sent once the command, with the real SDK, has served `visit` and been stopped. */
async function collect(t, options, turns, visit) {
  const exported = [];
  const collector = await listen(t, async (request, response) => {
    exported.push(await json(request));
    response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
  });
  const config = join(scratch(t), 'config.json');
  writeFileSync(config, JSON.stringify(optionsFor(await standIn(t, chat(), turns), { port: 0, ...options })));
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: collector, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };
  const proxy = run(t, process.execPath, ['--import', 'tsx', '--import', SDK, CLI, '--config', config], { env });
  const [url] = await proxy.printed(/http:\/\/127\.0\.0\.1:\d+/);
  await visit(visitorOf(`${url}/api/agent`));
  proxy.child.kill('SIGTERM');
  assert.equal(await proxy.exited, 0);

  const spans = exported.flatMap((batch) => batch.resourceSpans ?? []).flatMap(({ scopeSpans }) => scopeSpans[0].spans);
  const { metrics } = exported.findLast((batch) => batch.resourceMetrics).resourceMetrics[0].scopeMetrics[0];
  return {
    text: JSON.stringify(exported),
    spans: spans.map(withPlainAttributes),
    /** Each series of a metric, as the value of one attribute and one field. */
    series(name, attribute, field) {
      const { histogram, sum } = metrics.find((metric) => metric.name === name);
      const points = (histogram ?? sum).dataPoints.map(withPlainAttributes);
      return points.map((point) => [point.attributes[attribute], point[field]]);
    },
  };
}

test("a collector gets a run's spans, tokens, timings, errors and refusals, and no text", async (t) => {
  const turns = [REPLY, refuse(500, { error: { message: 'No marmalade here' } })];
  const { spans, series, text } = await collect(t, { limits: { messages: 1 } }, turns, async ({ outcome }) => {
    assert.equal(await outcome(QUESTION, RUN), '200');
    assert.equal(await outcome(QUESTION, RUN), '503 unavailable');
    assert.equal(await outcome({ messages: [user('a'), user('b')] }, RUN), '413 too_large');
  });

  assert.deepEqual(
    spans.map(({ name, status, attributes }) => [name, status.code, attributes['error.type']]),
    [
      ['chat small', 0, undefined],
      ['agent_chat.request', 0, undefined],
      ['chat small', 2, 'unavailable'],
      ['agent_chat.request', 2, 'unavailable'],
      ['agent_chat.request', 2, 'too_large'],
    ],
  );
  for (const { traceId, attributes } of spans) {
    assert.deepEqual(
      [traceId, attributes['agent_chat.run.id'], attributes['gen_ai.conversation.id']],
      [RUN_ID, RUN_ID, 't1'],
    );
  }
  const [{ attributes, parentSpanId }, request] = spans;
  assert.equal(parentSpanId, request.spanId);
  assert.equal(attributes['gen_ai.usage.input_tokens'], 30);
  assert.deepEqual(attributes['gen_ai.response.finish_reasons'], ['tool_calls']);
  assert.ok(attributes['gen_ai.response.time_to_first_chunk'] > 0);

  assert.deepEqual(series('gen_ai.client.token.usage', 'gen_ai.token.type', 'sum'), [
    ['input', 30],
    ['output', 7],
  ]);
  assert.deepEqual(series('gen_ai.client.operation.duration', 'error.type', 'count'), [
    [undefined, 1],
    ['unavailable', 1],
  ]);
  assert.deepEqual(series('gen_ai.client.operation.time_to_first_chunk', 'gen_ai.request.model', 'count'), [
    ['small', 1],
  ]);
  assert.deepEqual(series('agent_chat.refusals', 'agent_chat.limit', 'asDouble'), [['messages', 1]]);
  assert.deepEqual(series('agent_chat.requests', 'agent_chat.outcome', 'asDouble'), [
    ['done', 1],
    ['unavailable', 1],
    ['too_large', 1],
  ]);
  assert.doesNotMatch(text, new RegExp(`marmalade|In Lis|${KEY}`));
});

test('with traceMessages, a span holds the conversation and the reply', async (t) => {
  const { spans } = await collect(t, { traceMessages: true }, [REPLY], ({ outcome }) => outcome(QUESTION));
  const [{ attributes }] = spans;
  assert.deepEqual(JSON.parse(attributes['gen_ai.input.messages']), [
    { role: 'user', parts: [{ type: 'text', content: 'Where is my marmalade?' }] },
  ]);
  const parts = [
    { type: 'text', content: 'In Lisbon' },
    { type: 'tool_call', id: 'c', name: 'track', arguments: '{}' },
  ];
  assert.deepEqual(JSON.parse(attributes['gen_ai.output.messages']), [
    { role: 'assistant', parts, finish_reason: 'tool_calls' },
  ]);
});

test("with no SDK, nothing is put in an event's path", () => {
  const upstream = async () => {};
  assert.equal(observed(upstream, { traceMessages: true }, startRequestSpan(RUN)), upstream);
});
