import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { delta, DONE, event, failing, HELLO, serve } from './server.ts';

const PART = delta({ content: 'Hel' });
const hangUp = (response) => response.destroy();

test('posts the request as a stream, with the given headers and no others of its own', async (t) => {
  const { ask, requests, endpoint } = await serve(t, HELLO);
  const client = { endpoint: ` ${endpoint}/?v=1`, headers: { 'X-Site': 'a', 'Content-Type': 'text/plain' } };
  await ask({ client, headers: { 'x-loop': 'b' }, request: { model: 'm', messages: [] } });
  const [{ url, headers, body }] = requests;
  assert.equal(url, '/v1/chat/completions?v=1');
  assert.deepEqual(body, { model: 'm', messages: [], stream: true, stream_options: { include_usage: true } });
  assert.deepEqual(
    Object.entries(headers)
      .filter(([name]) => /^(x-|content-type|authorization)/.test(name))
      .sort(),
    [
      ['content-type', 'application/json'],
      ['x-loop', 'b'],
      ['x-site', 'a'],
    ],
  );
});

test('never follows a redirect', async (t) => {
  const elsewhere = await serve(t, HELLO);
  const { ask } = await serve(t, failing(307, '', { location: elsewhere.endpoint }));
  await assert.rejects(ask(), { code: 'network' });
  assert.equal(elsewhere.requests.length, 0);
});

for (const [name, answer, code, attempts] of [
  ['a dropped connection', hangUp, 'network', 4],
  ...[408, 409, 500, 529].map((status) => [status, failing(status, '<h1>Oops</h1>'), 'unavailable', 4]),
  [429, failing(429, { message: 'Please reduce the length' }), 'rate_limited', 4],
  ['an error event before any output', event({ error: { type: 'overloaded_error' } }), 'unavailable', 4],
  ['an empty body', '', 'incomplete', 4],
  ['half a JSON body', '{"choices":[', 'incomplete', 4],
  ['an exhausted quota', failing(429, { code: 'insufficient_quota' }), 'budget_exhausted', 1],
  ["the proxy's budget", failing(429, { code: 'budget_exhausted' }), 'budget_exhausted', 1],
  ["the proxy's bad key", failing(502, { code: 'misconfigured' }), 'misconfigured', 1],
  ['a Retry-After of an hour', failing(429, {}, { 'retry-after': '3600' }), 'rate_limited', 1],
  [
    'a Retry-After date far off',
    failing(503, {}, { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' }),
    'unavailable',
    1,
  ],
  ['an overflow', failing(400, '[{"error":{"message":"The input token count is high"}}]'), 'context_overflow', 1],
  [400, failing(400, 'null'), 'bad_request', 1],
  ['401 with fixed headers', failing(401, {}), 'unauthorized', 1],
  [403, failing(403, {}), 'forbidden', 1],
  [404, failing(404, ''), 'misconfigured', 1],
  [413, failing(413, ''), 'too_large', 1],
  ["a single-page app's fallback page", '<!doctype html>', 'misconfigured', 1],
  ['an early end after output', PART, 'incomplete', 1],
  ['a broken chunk', `${PART}data: {"choi\n\n${HELLO}`, 'incomplete', 1],
  ['an error after finish_reason', PART + delta({}, 'stop') + event({ error: 'No' }) + DONE, 'unavailable', 1],
  ['finish_reason "error"', PART + delta({}, 'error') + DONE, 'unavailable', 1],
]) {
  test(`${name} is ${code} after ${attempts} attempt(s)`, async (t) => {
    const { ask, requests } = await serve(t, answer);
    await assert.rejects(ask(), { code });
    assert.equal(requests.length, attempts);
  });
}

test("keeps the server's message", async (t) => {
  const { ask } = await serve(t, failing(400, { message: 'No such model' }));
  await assert.rejects(ask(), { message: 'No such model' });
});

test('backs off further each time, and waits as long as Retry-After says', async (t) => {
  const { ask, requests } = await serve(t, hangUp, failing(503, {}), failing(429, {}, { 'retry-after': '0.1' }), HELLO);
  const delays = [];
  assert.equal((await ask({ onRetry: (ms) => delays.push(ms) })).text, 'Hello');
  assert.ok(delays[0] < delays[1]);
  assert.equal(delays[2], 100);
  assert.ok(requests[3].at - requests[2].at >= 95);
});

test('a 401 asks for headers once more, and only once', async (t) => {
  let asked = 0;
  const client = { headers: async () => ({ authorization: `token ${++asked}` }) };
  const renewed = await serve(t, failing(401, {}), HELLO);
  await renewed.ask({ client });
  assert.deepEqual(
    renewed.requests.map(({ headers }) => headers.authorization),
    ['token 1', 'token 2'],
  );
  const refused = await serve(t, failing(401, {}));
  await assert.rejects(refused.ask({ client }), { code: 'unauthorized' });
  assert.equal(refused.requests.length, 2);
});

test('an invalid header fails without quoting it', async (t) => {
  const { ask } = await serve(t, HELLO);
  const client = { headers: { authorization: 'secret\nvalue' } };
  await assert.rejects(ask({ client }), ({ code, message }) => code === 'unauthorized' && !message.includes('secret'));
});

test('a connection lost mid-reply is incomplete, and one lost after the ending is not', async (t) => {
  let open;
  const { ask } = await serve(
    t,
    ...[PART, delta({ content: 'Hi' }, 'stop')].map((body) => (response) => (open = response).write(body)),
  );
  const onProgress = () => open.destroy();
  await assert.rejects(ask({ onProgress }), { code: 'incomplete' });
  assert.equal((await ask({ onProgress })).text, 'Hi');
});

test('silence fails, before or after the headers', async (t) => {
  for (const answer of [() => {}, (response) => response.write(PART)]) {
    const { ask } = await serve(t, answer);
    await assert.rejects(ask({ silenceMs: 100 }), { code: 'stalled', message: /stopped responding/ });
  }
});

test('a stall is noticed sooner in the middle of a reply than while the model reasons', async (t) => {
  await assert.rejects((await serve(t, (response) => response.write(PART))).ask({ stallMs: 50 }), { code: 'stalled' });
  const { ask } = await serve(t, async (response) => {
    await sleep(200, response.write(delta({ reasoning: 'Hm' })));
    response.end(HELLO);
  });
  assert.equal((await ask({ stallMs: 50 })).text, 'Hello');
});

test('heartbeats hold a request open past the limit on silence', async (t) => {
  const { ask } = await serve(t, async (response) => {
    for (let beat = 0; beat < 40; beat++) await sleep(20, response.write(': loading\n\n'));
    response.end(HELLO);
  });
  assert.equal((await ask({ silenceMs: 600 })).text, 'Hello');
});

test("stopping rejects with the signal's reason and closes the connection", async (t) => {
  let closed;
  const { ask } = await serve(t, (response) => {
    closed = once(response, 'close');
    response.write(PART + PART);
  });
  const controller = new AbortController();
  const onProgress = t.mock.fn(() => controller.abort('stop'));
  await assert.rejects(ask({ signal: controller.signal, onProgress }), (reason) => reason === 'stop');
  assert.equal(onProgress.mock.callCount(), 1);
  await closed;
});

test('stopping interrupts a back-off and a wait for headers', async (t) => {
  const { ask, requests } = await serve(t, failing(429, {}, { 'retry-after': '50' }));
  for (const waitIn of [(stop) => ({ onRetry: stop }), (stop) => ({ client: { headers: () => new Promise(stop) } })]) {
    const controller = new AbortController();
    await assert.rejects(ask({ signal: controller.signal, ...waitIn(() => controller.abort()) }), {
      name: 'AbortError',
    });
  }
  assert.equal(requests.length, 1);
});
