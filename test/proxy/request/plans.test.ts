import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HELLO, proxyFor, setUp, standIn } from '../support/harness.ts';
import { anthropic } from '../support/anthropic.ts';

const PLANS = {
  free: { limits: { visitorTokensPerDay: 100, outputTokens: undefined }, model: null },
  paid: { limits: { outputTokens: '16000', tools: 1 }, model: ' large ', instructions: 'Offer a call back.' },
};
const authorize = ({ headers }) => ({ id: headers.get('plan'), ...PLANS[headers.get('plan')] });

test("each visitor gets their plan's limits, model and instructions, and the site's for the rest", async (t) => {
  const { outcome, upstream, logs } = await setUp(t, { authorize, instructions: 'Be brief.', limits: { messages: 1 } });
  assert.equal(await outcome(HELLO, { plan: 'paid' }), '200');
  assert.equal(await outcome(HELLO, { plan: 'none' }), '200');
  assert.equal(await outcome(HELLO, { plan: 'free' }), '429 budget_exhausted');
  assert.equal(await outcome({ messages: [...HELLO.messages, ...HELLO.messages] }, { plan: 'paid' }), '413 too_large');
  assert.deepEqual(
    upstream.requests.map(({ body }) => [body.model, body.max_tokens, body.messages[0].content]),
    [
      ['large', 16_000, 'Offer a call back.'],
      ['small', 8192, 'Be brief.'],
    ],
  );
  assert.deepEqual(
    logs.map(({ model, limit }) => [model, limit]),
    [
      ['large', undefined],
      ['small', undefined],
      ['small', 'visitorTokensPerDay'],
      ['large', 'messages'],
    ],
  );
});

test("a visitor's model is used on another protocol too", async (t) => {
  const { outcome, upstream } = await proxyFor(t, await standIn(t, anthropic()), { provider: 'anthropic', authorize });
  assert.equal(await outcome(HELLO, { plan: 'paid' }), '200');
  assert.equal(upstream.requests[0].body.model, 'large');
});

test("no plan gets past the site's own budget", async (t) => {
  const generous = () => ({ id: 'a', limits: { visitorTokensPerDay: 1e9 } });
  const { outcome, logs } = await setUp(t, { authorize: generous, limits: { tokensPerDay: 100 } });
  assert.equal(await outcome(), '429 budget_exhausted');
  assert.equal(logs[0].limit, 'tokensPerDay');
});

test('a mistake in a plan refuses the request, and the log names it', async (t) => {
  let plan;
  const { outcome, upstream, logs } = await setUp(t, { authorize: () => ({ id: 'a', ...plan }) });
  for (const [given, named] of [
    [{ limits: { requestPerMinute: 5 } }, /requestPerMinute/],
    [{ limits: { outputTokens: NaN } }, /outputTokens/],
    [{ limits: { concurrentStreams: -1 } }, /concurrentStreams/],
    [{ limits: { tokensPerDay: 5 } }, /return visitorTokensPerDay/],
    [{ limits: { bodyBytesAtOnce: 5 } }, /return bodyBytes/],
    [{ limits: { bodyBytes: 2 ** 30 } }, /half of the site's bodyBytesAtOnce/],
    [{ limits: 'free' }, /at limits/],
    [{ model: '' }, /at model/],
    [{ instructions: ['Be brief.'] }, /at instructions/],
  ]) {
    plan = given;
    assert.equal(await outcome(), '500 misconfigured');
    assert.match(logs.at(-1).cause, named);
  }
  assert.equal(upstream.requests.length, 0);
});

test('text that is not an id stays out of the log, and does not fail the request', async (t) => {
  const { outcome, logs } = await setUp(t);
  const headers = {
    'agent-chat-run': `runId=a%0A%7B%22outcome%22&threadId=${'a'.repeat(65)}`,
    traceparent: `00-${'0'.repeat(32)}-${'b'.repeat(16)}-01`,
  };
  assert.equal(await outcome(HELLO, headers), '200');
  assert.deepEqual([logs[0].runId, logs[0].threadId, logs[0].traceparent], [undefined, undefined, undefined]);
});
