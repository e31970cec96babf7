import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createProxy } from '../../../src/proxy.ts';
import { HELLO, optionsFor, ORIGIN, setUp, standIn } from '../support/harness.ts';

const LOCAL_PAGE = { origin: 'http://localhost:5173' };
const forwarded = (addresses) => ({ 'x-forwarded-for': addresses });

/** The log's entry for one request from `remoteAddress`. */
async function entryFor(upstream, options, remoteAddress, headers) {
  let entry;
  const log = (logged) => (entry = logged);
  const proxy = createProxy(optionsFor(upstream, { origins: [ORIGIN, 'localhost:*'], log, ...options }));
  const request = new Request('http://localhost/chat/completions', {
    method: 'POST',
    headers: { origin: ORIGIN, 'content-type': 'application/json', ...headers },
    body: JSON.stringify(HELLO),
  });
  await (await proxy(request, { remoteAddress })).text();
  return entry;
}

test('a visitor is known by the address that the trusted hops saw, with IPv6 grouped by /64', async (t) => {
  const upstream = await standIn(t);
  const chain = forwarded('192.0.2.1, 198.51.100.7:4711, 203.0.113.9');
  for (const [trustedProxies, peer, headers, visitor] of [
    [1, '127.0.0.1', chain, 'ip:203.0.113.9'],
    [2, undefined, chain, 'ip:198.51.100.7'],
    [1, '10.0.0.1', forwarded('[2001:db8:1:2::9]:443'), 'ip:2001:db8:1:2::/64'],
    [0, '2001:DB8:1:2:3:4:5:6', {}, 'ip:2001:db8:1:2::/64'],
    [0, '::ffff:192.0.2.1', {}, 'ip:192.0.2.1'],
    [0, '192.168.1.20', {}, 'ip:192.168.1.20'],
    [0, '192.0.2.200', chain, 'ip:192.0.2.200'],
  ]) {
    const entry = await entryFor(upstream, { trustedProxies }, peer, headers);
    assert.deepEqual([entry.outcome, entry.visitor], ['done', visitor]);
    assert.equal(/trustedProxies/.test(entry.warning), !trustedProxies && headers === chain);
  }
});

for (const [name, trustedProxies, peer, headers, cause] of [
  ['no X-Forwarded-For', 1, '127.0.0.1', {}, /X-Forwarded-For does not end in/],
  ['too short an X-Forwarded-For', 2, '127.0.0.1', forwarded('192.0.2.1'), /trustedProxies is 2/],
  ['an X-Forwarded-For that is no address', 1, '127.0.0.1', forwarded('unknown'), /X-Forwarded-For does not end in/],
  ['no address', 0, undefined, {}, /Pass remoteAddress/],
  ['a reverse proxy that is not declared', 0, '172.17.0.1', forwarded('192.0.2.1'), /set trustedProxies/],
  ['a reverse proxy that adds no header', 0, '::1', { 'sec-fetch-site': 'same-origin' }, /set trustedProxies/],
]) {
  test(`with ${name}, a request is refused, except with an id, shared limits or a development page`, async (t) => {
    const upstream = await standIn(t);
    const refused = await entryFor(upstream, { trustedProxies }, peer, headers);
    assert.deepEqual([refused.outcome, upstream.requests.length], ['misconfigured', 0]);
    assert.match(refused.cause, cause);
    for (const [options, more] of [[{ authorize: () => ({ id: 0 }) }], [{ sharedLimits: true }], [{}, LOCAL_PAGE]]) {
      const { outcome } = await entryFor(upstream, { trustedProxies, ...options }, peer, { ...headers, ...more });
      assert.equal(outcome, 'done');
    }
  });
}

test('an answer from authorize that would be misread is refused, and the log says why', async (t) => {
  for (const [answer, cause] of [
    [{ userId: 'ann' }, /userId/],
    [{ id: 'ann', policies: {} }, /policies/],
    [{ id: { name: 'ann' } }, /at id/],
    [{ policy: { [ORIGIN]: { '*': 'never' } } }, /"never"/],
    ['ann', /String/],
    [new Response(null, { status: 401 }), /Response/],
  ]) {
    const { outcome, logs, upstream } = await setUp(t, { authorize: () => answer });
    assert.deepEqual([await outcome(), upstream.requests.length], ['500 misconfigured', 0]);
    assert.match(logs[0].cause, cause);
  }
});
