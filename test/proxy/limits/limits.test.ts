import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { memoryCounters } from '../../../src/proxy/limits/counters.ts';
import { boundedParser } from '../../../src/proxy/limits/bounded-json.ts';
import { quotaOf } from '../../../src/proxy/limits/quota.ts';
import { anthropic } from '../support/anthropic.ts';
import { hang, HELLO, proxyFor, raw, refuse, replayed, setUp, standIn, tool, until, user } from '../support/harness.ts';
import { namedEvents } from '../support/rules.ts';

const byHeader = ({ headers }) => ({ id: headers.get('who') });
const PDF = { type: 'file', file: { filename: 'a.pdf', file_data: 'data:application/pdf;base64,AAAA' } };
const stopClock = (t, time) => t.mock.method(Date, 'now', () => Date.parse(time));

test('the default size limits refuse what is past them, and name the limit', async (t) => {
  const { post, upstream } = await setUp(t);
  const wide = { id: 'a', name: 'a', arguments: JSON.stringify({ list: Array(100_000).fill(0) }) };
  for (const [body, limit] of [
    [{ messages: [user('x'.repeat(20 * 2 ** 20))] }, /20971520 bytes/],
    ['['.repeat(1e6), /64 deep/],
    [{ ...HELLO, extra: Array(200_000).fill(0) }, /200000 values/],
    [{ messages: replayed({ calls: [wide, wide] }) }, /200000 values/],
    [{ messages: Array(2001).fill(user('x')) }, /2000 messages/],
    [{ ...HELLO, tools: Array(129).fill(tool('a')) }, /128 tools/],
  ]) {
    const response = await post(body);
    const { code, message } = (await response.json()).error;
    assert.deepEqual([response.status, code], [413, 'too_large']);
    assert.match(message, limit);
  }
  assert.equal(upstream.requests.length, 0);
});

test('a body of no stated length is cut off at the limit', async (t) => {
  const { outcome } = await setUp(t, { limits: { bodyBytes: 1000 } });
  const body = new Blob([' '.repeat(5000)]).stream();
  assert.equal(await outcome('', {}, { body, duplex: 'half' }), '413 too_large');
});

test('nesting is measured exactly, whatever strings hold', () => {
  const depthOf = (value) =>
    value && typeof value === 'object' ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const property = fc.property(fc.jsonValue({ stringUnit: fc.constantFrom(...'"\\[]{},a') }), (value) => {
    const text = JSON.stringify([value]);
    assert.deepEqual(boundedParser({ nesting: depthOf([value]), values: 1e6 })(text), JSON.parse(text));
    assert.throws(() => boundedParser({ nesting: depthOf(value), values: 1e6 })(text), /deep/);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test('the defaults leave room for a 25-step run with a photo and 60,000 tokens a step, mostly cached', async (t) => {
  const step = (id) => {
    const delta = { tool_calls: [{ id, function: { name: 'read', arguments: '{}' } }] };
    const chunk = {
      choices: [{ delta, finish_reason: 'tool_calls' }],
      usage: { prompt_tokens: 59_000, prompt_tokens_details: { cached_tokens: 56_000 }, completion_tokens: 1000 },
    };
    return raw(`data: ${JSON.stringify(chunk)}\n\n`);
  };
  const { ask, logs } = await setUp(
    t,
    {},
    Array.from({ length: 25 }, (_, index) => step(`call${index}`)),
  );
  const messages = [user([{ type: 'image_url', image_url: { url: `data:image/jpeg;base64,${'A'.repeat(500_000)}` } }])];
  for (let count = 0; count < 25; count++)
    messages.push(...replayed(await ask({ messages, tools: [tool('read')] }), ['word '.repeat(1500)]));
  assert.deepEqual(
    logs.map(({ outcome }) => outcome),
    Array(25).fill('done'),
  );
});

test('requests are limited for each visitor, until the next minute', async (t) => {
  const { outcome, post } = await setUp(t, { limits: { requestsPerMinute: 2 }, authorize: byHeader });
  stopClock(t, '2030-01-01T10:00:45Z');
  assert.deepEqual([await outcome(), await outcome(), await outcome()], ['200', '200', '429 rate_limited']);
  assert.equal((await post()).headers.get('retry-after'), '15');
  assert.equal(await outcome(HELLO, { who: 'another' }), '200');
  stopClock(t, '2030-01-01T10:01:00Z');
  assert.equal(await outcome(), '200');
});

test('a stream holds its slot until it ends, and a refusal holds none', async (t) => {
  const { outcome, post, logs } = await setUp(t, { limits: { concurrentStreams: 1 } }, [refuse(500, {}), hang]);
  assert.deepEqual([await outcome('{'), await outcome()], ['400 bad_request', '503 unavailable']);
  const open = await post();
  assert.equal(await outcome(), '429 rate_limited');
  await open.body.cancel();
  await until(() => logs.some((entry) => entry.outcome === 'cancelled'));
  assert.equal(await outcome(), '200');
});

test('a slot counts into the next period, and comes free by itself if it is never given back', async (t) => {
  const quota = quotaOf({ visitor: 'a' }, memoryCounters(), {
    requestsPerMinute: 9,
    concurrentStreams: 1,
    streamSeconds: 600,
  });
  stopClock(t, '2030-01-01T10:09:59Z');
  await quota.admit();
  stopClock(t, '2030-01-01T10:19:58Z');
  await assert.rejects(quota.admit(), { code: 'rate_limited' });
  stopClock(t, '2030-01-01T10:20:00Z');
  await quota.admit();
});

test('budgets are charged what was used, for each visitor and in all, until midnight UTC', async (t) => {
  const limits = { outputTokens: 100, visitorTokensPerDay: 250, tokensPerDay: 400 };
  const { outcome, upstream } = await setUp(t, { limits, authorize: byHeader }, [refuse(500, {})]);
  stopClock(t, '2030-01-01T23:59:00Z');
  const outcomes = [];
  for (const who of 'aaaabb') outcomes.push(await outcome(HELLO, { who }));
  assert.deepEqual(outcomes, ['503 unavailable', '200', '200', '429 budget_exhausted', '200', '429 budget_exhausted']);
  assert.equal(upstream.requests.length, 4);
  stopClock(t, '2030-01-02T00:00:00Z');
  assert.equal(await outcome(HELLO, { who: 'a' }), '200');
});

test('simultaneous requests cannot overdraw the budget, and leaving early does not dodge it', async (t) => {
  const limits = { outputTokens: 100, tokensPerDay: 3500 };
  const long = { messages: [user('x'.repeat(3000))] };
  const { post, outcome, logs } = await setUp(t, { limits, authorize: byHeader }, Array(10).fill(hang));
  const responses = await Promise.all(Array.from({ length: 10 }, (_, who) => post(long, { who })));
  assert.equal(responses.filter(({ ok }) => ok).length, 3);
  await Promise.all(responses.map(({ body }) => body.cancel()));
  await until(() => logs.length === 10);
  assert.equal(await outcome(long), '429 budget_exhausted');
});

test('a stopped reply is charged for what was written, and for the time spent reasoning before it', async (t) => {
  for (const [delta, outputTokens] of [
    [{ role: 'assistant', content: 'Well, then: ' }, 4],
    [{ role: 'assistant', content: '' }, 2000],
  ]) {
    const start = (response) => response.write(`data: ${JSON.stringify({ choices: [{ delta }] })}\n\n`);
    const { post, logs } = await setUp(t, {}, [start]);
    stopClock(t, '2030-01-01T10:00:00Z');
    await stopAfter(await post(), '"content"', () => stopClock(t, '2030-01-01T10:00:10Z'));
    await until(() => logs.length);
    assert.deepEqual(logs[0].usage, { inputTokens: 3, outputTokens, estimated: true });
  }
});

test('a stopped reply is charged the input that the provider has already reported', async (t) => {
  const opening = namedEvents([
    { type: 'message_start', message: { usage: { input_tokens: 150_000, output_tokens: 1 } } },
    { type: 'content_block_start', content_block: { type: 'text', text: 'Well' } },
  ]);
  const upstream = await standIn(t, anthropic(), [(response) => response.write(opening)]);
  const { post, logs } = await proxyFor(t, upstream, { provider: 'anthropic' });
  await stopAfter(await post({ messages: [user([PDF])] }), 'Well');
  await until(() => logs.length);
  assert.equal(logs[0].usage.inputTokens, 150_000);
});

test('an error inside the stream is free only if it is a refusal', async (t) => {
  const turns = ['rate_limit_exceeded', 'tool_use_failed'].map((code) => raw(`data: {"error":{"code":"${code}"}}\n\n`));
  const { outcome, logs } = await setUp(t, {}, turns);
  await outcome();
  await outcome();
  assert.deepEqual(
    logs.map(({ usage }) => usage.inputTokens),
    [0, 3],
  );
});

async function stopAfter({ body }, awaited, beforeStopping = () => {}) {
  for await (const text of body.pipeThrough(new TextDecoderStream()))
    if (text.includes(awaited)) return beforeStopping();
}

test('a visitor who leaves while being authorized holds no slot and costs nothing', async (t) => {
  const visitor = new AbortController();
  async function authorize({ signal }) {
    if (visitor.signal.aborted) return true;
    visitor.abort();
    await until(() => signal.aborted);
    return true;
  }
  const { post, outcome, logs, upstream } = await setUp(t, { authorize, limits: { concurrentStreams: 1 } });
  await assert.rejects(post(HELLO, {}, { signal: visitor.signal }));
  await until(() => logs.length);
  assert.deepEqual([logs[0].outcome, upstream.requests.length, await outcome()], ['cancelled', 0, '200']);
});

for (const [provider, reply] of Object.entries({
  compatible: `data: ${JSON.stringify({
    choices: [{ finish_reason: 'stop' }],
    usage: { prompt_tokens: 180_000, prompt_tokens_details: { cached_tokens: 170_000 } },
  })}\n\n`,
  openai: namedEvents([
    {
      type: 'response.completed',
      response: {
        usage: { input_tokens: 180_000, input_tokens_details: { cached_tokens: 170_000 }, output_tokens: 0 },
      },
    },
  ]),
  anthropic: namedEvents([
    { type: 'message_start', message: { usage: { input_tokens: 10_000, cache_read_input_tokens: 170_000 } } },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 0 } },
  ]),
})) {
  test(`${provider}: input that is read from the cache counts a quarter`, async (t) => {
    const upstream = await standIn(t, { check() {} }, Array(25).fill(raw(reply)));
    const { outcome, logs } = await proxyFor(t, upstream, { provider, limits: { visitorTokensPerDay: 1_300_000 } });
    for (let step = 0; step < 25; step++) assert.equal(await outcome({ messages: [user([PDF])] }), '200');
    assert.equal(await outcome(), '429 budget_exhausted');
    assert.deepEqual(logs[24].usage, { inputTokens: 180_000, cachedTokens: 170_000, outputTokens: 0 });
  });
}

test('text past the input limit is refused before it holds or costs any budget', async (t) => {
  const { outcome, logs, upstream } = await setUp(t, { limits: { tokensPerDay: 10_000 } });
  const data = `data:text/plain;base64,${'A'.repeat(3e6)}`;
  for (const content of [
    'x'.repeat(3e6),
    [{ type: 'image_url', image_url: { url: data } }],
    [{ type: 'file', file: { ...PDF.file, filename: 'x'.repeat(3e6) } }],
  ]) {
    assert.equal(await outcome({ messages: [user(content)] }), '413 too_large');
    assert.equal(logs.at(-1).usage, undefined);
  }
  assert.deepEqual([upstream.requests.length, await outcome()], [0, '200']);
});

test("strangers who spend all that they may leave most of the site's day", async (t) => {
  const { post, outcome, logs, upstream } = await setUp(t, { trustedProxies: 1 }, Array(20).fill(hang));
  const from = (address) => ({ 'x-forwarded-for': address });
  // Two addresses, and a subscriber who moves to a new /64 for each request.
  for (const addressOf of [() => '192.0.2.1', () => '192.0.2.2', (count) => `2001:db8:1:${count}::1`]) {
    for (let count = 0, admitted = true; admitted; count++) {
      const logged = logs.length;
      const response = await post({ messages: [user('x'.repeat(590_000))] }, from(addressOf(count)));
      admitted = response.ok;
      assert.equal(response.headers.has('retry-after'), !admitted);
      await response.body.cancel();
      await until(() => logs.length > logged);
    }
  }
  assert.ok(logs.reduce((sum, { usage }) => sum + usage.inputTokens, 0) <= 6 * 625_000);
  // A reply that hung would be waited for until it stalled.
  upstream.turns.length = 0;
  assert.equal(await outcome({ messages: [user('x'.repeat(590_000))] }, from('2001:db8:2::1')), '200');
});

test('large bodies are bounded for each visitor and in all, and never keep small ones out', async (t) => {
  const options = { authorize: byHeader, limits: { bodyBytes: 2e6 } };
  const { post, outcome, logs } = await setUp(t, options, [hang, hang]);
  const url = `data:image/png;base64,${'A'.repeat(1.9e6)}`;
  const large = { messages: [user([{ type: 'image_url', image_url: { url } }])] };
  const together = await Promise.all([1, 2, 3, 4].map(() => post(large, { who: 'a' })));
  assert.deepEqual(together.map(({ status }) => status).sort(), [200, 429, 429, 429]);
  const second = await post(large, { who: 'b' });
  const third = await post(large, { who: 'c' });
  assert.deepEqual([second.status, third.status, third.headers.get('retry-after')], [200, 429, '5']);
  assert.deepEqual([await outcome(HELLO, { who: 'a' }), await outcome(HELLO, { who: 'c' })], ['200', '200']);
  await second.body.cancel();
  await until(() => logs.some((entry) => entry.outcome === 'cancelled'));
  assert.equal(await outcome(large, { who: 'c' }), '200');
  await Promise.all(together.map(({ body }) => body.cancel()));
});

test('slots given back to a store that has lost its counts are not credit', async (t) => {
  stopClock(t, '2030-01-01T10:00:00Z');
  let store = memoryCounters();
  const limits = { requestsPerMinute: 99, concurrentStreams: 2, streamSeconds: 600 };
  const quota = quotaOf({ visitor: 'a' }, { add: (...update) => store.add(...update) }, limits);
  const releases = [await quota.admit(), await quota.admit()];
  store = memoryCounters();
  await Promise.all(releases.map((release) => release()));
  await quota.admit();
  await quota.admit();
  await assert.rejects(quota.admit(), { code: 'rate_limited' });
});
