import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { startServer } from '../../../src/proxy/command/server.ts';
import { redisCounters } from '../../../src/redis.ts';
import { chat } from '../support/chat.ts';
import {
  freePort,
  hang,
  HELLO,
  optionsFor,
  proxyFor,
  scratch,
  standIn,
  until,
  user,
  visitorOf,
} from '../support/harness.ts';
import { run } from '../support/process.ts';

const skip = !!spawnSync('redis-server', ['--version']).error && 'redis-server is not installed';

async function startRedis(t, port) {
  const redis = run(t, 'redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', '']);
  await redis.printed(/Ready to accept/);
  return redis;
}

async function twoInstances(t, limits, turns) {
  const port = await freePort();
  const redis = await startRedis(t, port);
  const upstream = await standIn(t, chat(), turns);
  const instance = () => {
    const counters = redisCounters(`redis://127.0.0.1:${port}`);
    t.after(counters.close);
    return proxyFor(t, upstream, { limits, counters, authorize: ({ headers }) => ({ id: headers.get('who') }) });
  };
  return { a: await instance(), b: await instance(), redis, port, upstream };
}

test('two instances share requests, streams and the budget', { skip }, async (t) => {
  const now = Date.now();
  const limits = { requestsPerMinute: 2, concurrentStreams: 1, outputTokens: 100, tokensPerDay: 420 };
  const { a, b } = await twoInstances(t, limits, [hang]);
  t.mock.method(Date, 'now', () => now);
  const refusal = async (who) => (await (await b.post(HELLO, { who })).json()).error.message;

  const open = await a.post(HELLO, { who: 'x' });
  assert.match(await refusal('x'), /under way at once/);
  await open.body.cancel();
  await until(() => a.logs.length);

  assert.deepEqual([await a.outcome(HELLO, { who: 'y' }), await b.outcome(HELLO, { who: 'y' })], ['200', '200']);
  assert.match(await refusal('y'), /requests a minute/);

  assert.equal(await a.outcome(HELLO, { who: 'z' }), '200');
  assert.match(await refusal('z'), /the site's daily token budget/);
});

test('a reply that a shutdown cuts off gives back its slot and its reservation', { skip }, async (t) => {
  const port = await freePort();
  await startRedis(t, port);
  const limits = { concurrentStreams: 1, tokensPerDay: 16_000 };
  const proxy = optionsFor(await standIn(t, chat(), [hang]), { limits });
  const config = { host: '127.0.0.1', port: 0, shutdownSeconds: 0, redis: `redis://127.0.0.1:${port}`, proxy };
  const [old, next] = [await startServer(config, scratch(t)), await startServer(config, scratch(t))];
  t.after(next.close);
  const cutOff = (await visitorOf(`${old.url}/api/agent`).post()).text();
  await Promise.all([old.close(), assert.rejects(cutOff)]);
  assert.equal(await visitorOf(`${next.url}/api/agent`).outcome(), '200');
});

test('while Redis is gone or frozen nothing reaches the upstream, and service resumes with it', { skip }, async (t) => {
  const { a, redis, port, upstream } = await twoInstances(t);
  assert.equal(await a.outcome(), '200');
  redis.child.kill('SIGSTOP');
  assert.equal(await a.outcome(), '503 unavailable');
  redis.child.kill('SIGKILL');
  await redis.exited;
  assert.equal(await a.outcome(), '503 unavailable');
  assert.match(a.logs.at(-1).cause, /Redis/);
  assert.equal(upstream.requests.length, 1);

  await startRedis(t, port);
  await until(async () => (await a.outcome()) === '200');
});

test('when Redis restarts empty, streams under way and the spending of the day still count', { skip }, async (t) => {
  const now = Date.now();
  t.mock.method(Date, 'now', () => now);
  const limits = { requestsPerMinute: 9999, concurrentStreams: 2, outputTokens: 100, visitorTokensPerDay: 300 };
  const { a, b, redis, port } = await twoInstances(t, limits, [[{ text: 'Hi' }], ...Array(4).fill(hang)]);
  assert.equal(await b.outcome(HELLO, { who: 'spender' }), '200');
  const open = [await a.post(), await b.post()];
  redis.child.kill('SIGKILL');
  await redis.exited;
  await startRedis(t, port);
  for (const { outcome } of [a, b]) await until(async () => (await outcome('{', { who: 'x' })) === '400 bad_request');

  assert.equal(await a.outcome(), '429 rate_limited');
  assert.equal(await a.outcome({ messages: [user('x'.repeat(300))] }, { who: 'spender' }), '429 budget_exhausted');
  await Promise.all(open.map(({ body }) => body.cancel()));
  await until(() => [a, b].every(({ logs }) => logs.some((entry) => entry.outcome === 'cancelled')));
  const later = [await a.post(), await a.post()];
  assert.deepEqual([...later.map(({ status }) => status), await b.outcome()], [200, 200, '429 rate_limited']);
  await Promise.all(later.map(({ body }) => body.cancel()));
});
