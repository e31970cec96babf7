import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { nodeFetch } from '../../../src/node.ts';
import { freePort, hang, HELLO, KEY, proxyFor, raw, refuse, setUp, standIn, until } from '../support/harness.ts';

const SETUPS = ['compatible', 'openai', 'anthropic'].flatMap((provider) => [
  [provider, { provider }],
  [`${provider} on nodeFetch`, { provider, fetch: nodeFetch }],
]);
const lenient = (t, turns) => standIn(t, { check() {} }, turns);

for (const [name, options] of SETUPS) {
  for (const [when, turn] of [
    ['before', () => {}],
    ['after', (response) => response.flushHeaders()],
  ]) {
    test(`${name}: a visitor who leaves ${when} the upstream's headers cancels it`, async (t) => {
      const { post, upstream, logs } = await proxyFor(t, await lenient(t, [turn]), options);
      const visitor = new AbortController();
      const response = post(HELLO, {}, { signal: visitor.signal }).catch(() => {});
      await (when === 'after' ? response : until(() => upstream.requests.length));
      visitor.abort();
      await until(() => upstream.requests[0].closed && logs.length);
      assert.deepEqual(
        logs.map(({ outcome, usage }) => [outcome, usage.estimated]),
        [['cancelled', true]],
      );
    });
  }

  test(`${name}: upstream errors reach the browser as codes, and the log as causes`, async (t) => {
    const { post, upstream, logs } = await proxyFor(t, await lenient(t), options);
    for (const [status, message, expected] of [
      [401, `Incorrect key ${KEY}`, '502 misconfigured'],
      [404, 'No such model', '502 misconfigured'],
      [404, 'No endpoints found that support image input', '400 bad_request'],
      [400, 'API key not valid', '502 misconfigured'],
      [400, 'prompt is too long', '400 context_overflow'],
      [400, 'Something odd', '400 bad_request'],
      [413, 'Big', '413 too_large'],
      [429, 'insufficient_quota', '429 budget_exhausted'],
      [429, 'Slow down, or reduce the length', '429 rate_limited'],
      [529, 'Overloaded', '503 unavailable'],
    ]) {
      upstream.turns.push(
        refuse(status, { error: { message: `${message} at org-42` } }, { 'retry-after': '7', 'x-org': 'org-42' }),
      );
      const response = await post();
      const body = await response.text();
      assert.equal(`${response.status} ${JSON.parse(body).error.code}`, expected);
      assert.equal(response.headers.get('retry-after'), '7');
      assert.doesNotMatch(body + [...response.headers], /org-42|sk-test/);
      assert.equal(logs.at(-1).cause, `${status} ${message.replace(KEY, '[key]')} at org-42`);
    }
  });

  test(`${name}: an error inside the stream becomes a code, and ends the upstream request`, async (t) => {
    const event = 'event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"org-42"}}\n\n';
    const { post, logs, upstream } = await proxyFor(
      t,
      await lenient(t, [(response) => response.write(event)]),
      options,
    );
    const body = await (await post()).text();
    assert.match(body, /data: {"error":{"code":"unavailable","message":"[^"]+"}}\n\n$/);
    assert.doesNotMatch(body, /org-42/);
    assert.match(logs[0].cause, /overloaded_error: org-42/);
    await until(() => upstream.requests[0].closed);
  });
}

test('errors are understood however they are wrapped', async (t) => {
  const message = 'maximum context length';
  const bodies = [{ message }, [{ error: { message } }], { error: message }, { detail: message }];
  const { outcome } = await setUp(
    t,
    {},
    bodies.map((body) => refuse(400, body)),
  );
  for (const body of bodies) assert.equal(await outcome(), '400 context_overflow', JSON.stringify(body));
});

test('an upstream that is down, or is a web site, is named in the log', async (t) => {
  const down = await proxyFor(t, { url: `http://127.0.0.1:${await freePort()}` });
  assert.equal(await down.outcome(), '503 unavailable');
  assert.match(down.logs[0].cause, /ECONNREFUSED/);
  assert.deepEqual(down.logs[0].usage, { inputTokens: 0, outputTokens: 0 });
  await assert.rejects((await setUp(t, {}, [raw('<!doctype html>')])).ask(), { code: 'misconfigured' });
});

for (const transport of [fetch, nodeFetch]) {
  test(`${transport.name}: a slow reader holds the upstream back, and then gets everything`, async (t) => {
    const event = `data: {"choices":[{"delta":{"content":"${'x'.repeat(65_536)}"}}]}\n\n`;
    let sent = 0;
    let blockedSince;
    let reading = false;
    async function flood(response) {
      while (!reading && sent < 2000) {
        sent++;
        blockedSince = Date.now();
        if (!response.write(event)) await once(response, 'drain');
      }
      response.end('data: [DONE]\n\n');
    }
    const response = await (await setUp(t, { fetch: transport }, [flood])).post();
    await until(() => Date.now() - blockedSince > 300);
    assert.ok(sent < 1000, `${sent} events were taken from the upstream with nobody reading`);
    reading = true;
    assert.equal((await response.text()).split('"content"').length - 1, sent);
  });
}

test('a reader who stops reading loses the stream and its slot at the deadline', async (t) => {
  const flood = raw(`data: {"choices":[{"delta":{"content":"${'x'.repeat(65_536)}"}}]}\n\n`.repeat(400));
  const { post, outcome, logs } = await setUp(t, { limits: { streamSeconds: 1, concurrentStreams: 1 } }, [flood]);
  const unread = await post();
  await until(() => logs.length);
  assert.match(logs[0].cause, /longer than 1 s/);
  assert.equal(await outcome(), '200');
  await unread.body.cancel();
});

test('a reply that never ends is stopped at the deadline', async (t) => {
  const { ask, upstream } = await setUp(t, { limits: { streamSeconds: 1 } }, [hang]);
  await assert.rejects(ask(), { code: 'incomplete', message: /longer than 1 s/ });
  await until(() => upstream.requests[0].closed);
});
