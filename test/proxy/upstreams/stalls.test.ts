import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hang, proxyFor, refuse, standIn, until } from '../support/harness.ts';
import { namedEvents } from '../support/rules.ts';

const chunk = (delta, finish_reason) => `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;
const writes = (text) => (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write(text);

/** A request to a provider that plays `turn` and then says no more, on a clock that the test moves. */
async function silentAfter(t, turn, provider = 'compatible') {
  const proxy = await proxyFor(t, await standIn(t, { check() {} }, [turn]), { provider });
  t.mock.timers.enable({ apis: ['setInterval'] });
  const seen = { ...proxy, text: '', pass: (seconds) => t.mock.timers.tick(seconds * 1000) };
  seen.ended = proxy.post().then(async ({ body }) => {
    for await (const text of body.pipeThrough(new TextDecoderStream())) seen.text += text;
  });
  await until(() => proxy.upstream.requests.length);
  return seen;
}

const ANTHROPIC_TEXT = [
  { type: 'content_block_start', content_block: { type: 'text', text: '' } },
  { type: 'content_block_delta', delta: { type: 'text_delta', text: 'Well' } },
];
const FINISHED_ITEM = { type: 'message', content: [{ type: 'output_text', text: 'Well' }] };

for (const [name, seconds, opening, provider] of [
  ['text', 60, chunk({ content: 'Well' })],
  ['arguments', 60, chunk({ tool_calls: [{ index: 0, function: { name: 'a', arguments: '{"Well' } }] })],
  ["Anthropic's text", 60, namedEvents(ANTHROPIC_TEXT), 'anthropic'],
  ['reasoning', 300, chunk({ reasoning: 'Well' })],
  ["Anthropic's finished text", 300, namedEvents([...ANTHROPIC_TEXT, { type: 'content_block_stop' }]), 'anthropic'],
  ['a finished item', 300, namedEvents([{ type: 'response.output_item.done', item: FINISHED_ITEM }]), 'openai'],
]) {
  test(`silence after ${name} is a stall after ${seconds} s, with heartbeats until then`, async (t) => {
    const seen = await silentAfter(t, writes(opening), provider);
    await until(() => seen.text.includes('Well'));
    seen.pass(seconds);
    await until(() => seen.text.endsWith(':\n\n'));
    assert.equal(seen.logs.length, 0);
    seen.pass(1);
    await seen.ended;
    assert.match(seen.text, new RegExp(`"code":"stalled","message":"The model sent nothing for ${seconds} seconds`));
    assert.ok(seen.logs[0].usage.inputTokens > 0);
    await until(() => seen.upstream.requests[0].closed);
  });
}

test("heartbeats start before the provider's headers, and a late refusal keeps its code and its wait", async (t) => {
  let waiting;
  const seen = await silentAfter(t, (response) => (waiting = response));
  seen.pass(15);
  await until(() => seen.text === ':\n\n');
  refuse(429, { error: { message: 'Slow down' } }, { 'retry-after': '90' })(waiting);
  await seen.ended;
  assert.match(seen.text, /"code":"rate_limited".*"retry_after":90/);
});

test('a provider that cuts its reply is reported as incomplete', async (t) => {
  let reply;
  const seen = await silentAfter(t, (response) => hang((reply = response)));
  await until(() => seen.text.includes('Well'));
  reply.destroy();
  await seen.ended;
  assert.match(seen.text, /"code":"incomplete"/);
});

for (const ending of [chunk({}, 'stop'), 'data: [DONE]\n\n']) {
  test(`a reply is whole though its connection stays open after ${ending.trim()}`, async (t) => {
    const seen = await silentAfter(t, writes(chunk({ content: 'Well' }) + ending));
    await until(() => seen.text.includes('Well'));
    seen.pass(6);
    await seen.ended;
    assert.deepEqual([seen.text.endsWith('data: [DONE]\n\n'), seen.logs[0].outcome], [true, 'done']);
  });
}
