import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anthropic } from '../support/anthropic.ts';
import { chat } from '../support/chat.ts';
import { HELLO, proxyFor, raw, refuse, replayed, setUp, standIn, tool, user } from '../support/harness.ts';
import { must, namedEvents } from '../support/rules.ts';
import { start, UPSTREAMS } from '../support/upstreams.ts';

const tools = [tool('find')];
const lastBody = ({ upstream }) => upstream.requests.at(-1).body;
const event = (data) => `data: ${JSON.stringify(data)}\n\n`;

test("an operator's thinking and cache settings reach Anthropic in a form that it takes", async (t) => {
  for (const parameters of [
    { thinking: { type: 'disabled' } },
    { thinking: { type: 'between_tools' } },
    { cache_control: { type: 'ephemeral', ttl: '1h' } },
  ]) {
    const proxy = await start(t, 'boundClaude', [], { parameters, instructions: 'Be brief.' });
    await proxy.ask();
    assert.deepEqual(lastBody(proxy), { ...lastBody(proxy), ...parameters });
    assert.deepEqual(proxy.upstream.refusals, []);
  }
});

test('Haiku 5.5 is forced, not asked in words', async (t) => {
  const upstream = await standIn(t, anthropic({ binding: true, forcible: true }), [[{ call: 'find' }]]);
  const proxy = await proxyFor(t, upstream, { provider: 'anthropic', model: 'claude-haiku-5-5' });
  await proxy.ask({ ...HELLO, tools, tool_choice: 'required' });
  assert.deepEqual(lastBody(proxy).tool_choice, { type: 'any' });
});

test('Azure is asked for its encrypted reasoning, and gets it back', async (t) => {
  const proxy = await start(t, 'azure', [[{ thought: 'Hm.' }, { call: 'find' }]]);
  await proxy.ask({ messages: [...HELLO.messages, ...replayed(await proxy.ask({ ...HELLO, tools }))], tools });
  assert.equal(lastBody(proxy).input[1].type, 'reasoning');
});

test('a reply that ends for an unknown reason is a failure that names it', async (t) => {
  for (const [name, stop] of [
    ['gemini', 'function_call_filter: MALFORMED_FUNCTION_CALL'],
    ['deepseek', 'insufficient_system_resource'],
    ['claude', 'server_timeout'],
    ['claude', 'a_future_reason'],
  ]) {
    const { ask, logs } = await start(t, name, [[{ text: 'Half', stop }]]);
    await assert.rejects(ask(), { code: 'incomplete', message: `The model stopped early: ${stop}` });
    assert.equal(logs[0].outcome, 'incomplete');
  }
  const response = { status: 'incomplete', incomplete_details: { reason: 'interrupted' } };
  const openai = await start(t, 'openai', Array(4).fill(raw(namedEvents([{ type: 'response.incomplete', response }]))));
  await assert.rejects(openai.ask(), { code: 'incomplete', message: /interrupted/ });
  const gemini = await start(t, 'gemini', [[{ text: 'Half', stop: 'content_filter: RECITATION' }]]);
  assert.equal((await gemini.ask()).cutOff, 'content_filter');
});

test('an unknown event is passed over, even one that is not JSON', async (t) => {
  for (const name of ['claude', 'openai', 'groq']) {
    const whole = UPSTREAMS[name][0].render([{ text: 'Whole' }], { messages: [], input: [] });
    const { ask } = await start(t, name, [raw(`event: notice\ndata: hello\n\nevent: other\ndata: {}\n\n${whole}`)]);
    assert.equal((await ask()).text, 'Whole');
  }
});

test('an output cap that the provider refuses is lowered', async (t) => {
  for (const [status, limit, complaint] of [
    [
      413,
      7900,
      (cap) => `Request too large on tokens per minute (TPM): Limit 8000, Requested ${cap + 100}, please reduce`,
    ],
    [400, 4096, (cap) => `max_tokens is too large: ${cap}. This model supports at most 4096 completion tokens`],
    [
      400,
      2000,
      (cap) => `This model's maximum context length is 2100 tokens (100 in the messages, ${cap} in the completion)`,
    ],
  ]) {
    const check = ({ body }) => must(body.max_tokens <= limit, complaint(body.max_tokens), status);
    const proxy = await proxyFor(t, await standIn(t, { ...chat(), check }));
    assert.equal((await proxy.ask()).text, 'Hi there');
    assert.match(proxy.logs[0].warning, /outputTokens/);
  }
  const message = 'Request too large on tokens per minute (TPM): Limit 8000, Requested 20000';
  await assert.rejects((await setUp(t, {}, [refuse(429, { error: { message } })])).ask(), { code: 'too_large' });
});

test('what cannot succeed is tried once, and gets its own code', async (t) => {
  const failed = (code) =>
    raw(namedEvents([{ type: 'response.failed', response: { error: { code, message: 'No.' } } }]));
  const limit = { type: 'invalid_request_error', message: 'You have reached your specified API usage limits.' };
  const contract = { type: 'rate_limit_error', details: { error_code: 'contract_spend_limit_reached' } };
  for (const [name, turn, code] of [
    ['claude', refuse(400, { error: limit }), 'budget_exhausted'],
    ['claude', refuse(429, { error: contract }), 'budget_exhausted'],
    ['openai', failed('image_content_policy_violation'), 'bad_request'],
  ]) {
    const { ask, upstream } = await start(t, name, [turn]);
    await assert.rejects(ask(), { code });
    assert.equal(upstream.requests.length, 1);
  }
  const proxy = await start(t, 'openai', [failed('image_content_policy_violation')]);
  await proxy.ask({ messages: [user([{ type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } }])] });
  assert.match(lastBody(proxy).input[0].content[0].text, /cannot read/);
});

test("Moonshot's cached tokens are counted as cached", async (t) => {
  const usage = { prompt_tokens: 100, completion_tokens: 1, cached_tokens: 80 };
  const { ask, logs } = await start(t, 'moonshot', [raw(event({ choices: [{ finish_reason: 'stop', usage }] }))]);
  await ask();
  assert.equal(logs[0].usage.cachedTokens, 80);
});

test("the page's temperature reaches a model that takes one, unless the operator has set it", async (t) => {
  const sentBy = async (name, options) => {
    const proxy = await start(t, name, [], options);
    await proxy.ask({ ...HELLO, temperature: 0 });
    return lastBody(proxy).temperature;
  };
  assert.equal(await sentBy('groq'), 0);
  assert.equal(await sentBy('openai', { model: 'gpt-4.1' }), 0);
  assert.equal(await sentBy('groq', { parameters: { temperature: 1 } }), 1);
  assert.deepEqual([await sentBy('openai'), await sentBy('claude')], [undefined, undefined]);
});

test('a long number in a call keeps its digits, to the provider and back', async (t) => {
  const args = '{"id":12345678901234567891,"user[n]":0.12345678901234567891}';
  const withNumbers = (text) => raw(text.replace('"ARGS"', args));
  const block = { type: 'tool_use', id: 'a', name: 'find', input: 'ARGS' };
  const asObjects = {
    claude: namedEvents([
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
    ]),
    llamaCpp: event({
      choices: [
        { delta: { tool_calls: [{ id: 'a', function: { name: 'find', arguments: 'ARGS' } }] }, finish_reason: 'stop' },
      ],
    }),
  };
  const offered = [tool('find', { type: 'object', properties: { 'user[n]': { type: 'number' } } })];
  for (const [name, body] of Object.entries(asObjects)) {
    const { ask, upstream } = await start(t, name, [withNumbers(body)]);
    const reply = await ask({ ...HELLO, tools: offered });
    assert.equal(reply.calls[0].arguments, args);
    await ask({ messages: [...HELLO.messages, ...replayed(reply)], tools: offered });
    assert.match(upstream.requests[1].sent, /":12345678901234567891,.*":0\.12345678901234567891}/);
  }
});
