import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import pg from 'pg';
import { randomId } from '../../src/common/random-id.ts';
import { createHistoryHandler } from '../../src/history-server.ts';
import { loadDriver } from '../../src/history-server/database/sql.ts';
import { remoteHistory } from '../../src/history.ts';
import { memoryRecords } from '../../src/history/memory/memory-records.ts';
import { recordsConformance } from '../../src/testing.ts';
import { add, threadOf, turn, until, user } from '../history/support.ts';
import { startPostgres, withoutPostgres } from '../support/postgres.ts';
import { listen } from '../support/server.ts';

const authorize = ({ headers }) => ({ id: headers.get('x-user') });

async function serve(options) {
  const handler = createHistoryHandler({ authorize, ...options });
  const server = await listen(handler);
  return {
    handler,
    as: (name = randomId()) => remoteHistory({ url: server.origin, headers: { 'x-user': name } }),
    close: () => Promise.all([server.close(), handler.close()]),
  };
}

const post = (body, headers = {}) =>
  new Request('http://localhost/', {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-user': 'ana', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });

describe('the embedded database', () => {
  const folder = mkdtempSync(join(tmpdir(), 'agent-chat-history-'));
  const database = join(folder, 'not', 'there yet');
  let site;
  before(async () => await (site = await serve({ database })).handler.ready());
  after(async () => {
    await site.close();
    rmSync(folder, { recursive: true });
  });

  for (const { name, run } of recordsConformance((id) => site.as(id))) it(name, run);

  it('answers a large read a page at a time, and the client puts them together', async () => {
    const texts = ['a', 'b', 'c'].map((letter) => letter + ' '.repeat(2.5 * 2 ** 20));
    await site.as('large').insert([threadOf('t', texts)]);
    const response = await site.handler(post({ method: 'entries', args: ['t', 0, 99] }, { 'x-user': 'large' }));
    const { entries, next } = (await response.json()).result;
    assert.deepEqual([entries.length, next], [2, 2]);
    const whole = await site.as('large').entries('t', 0, Infinity);
    assert.deepEqual(
      whole.flatMap(({ text }) => text?.trim() ?? []),
      ['a', 'b', 'c'],
    );
  });

  it('is opened by one handler at a time, and outlives it', async () => {
    await add(site.as('ana'), 't', user('Kept'));
    await assert.rejects(createHistoryHandler({ database, authorize }).ready(), /in use .* PostgreSQL server/);
    await site.close();
    site = await serve({ database });
    assert.equal((await site.as('ana').entries('t', 0, 1))[0].text, 'Kept');
  });
});

describe('PostgreSQL', { skip: withoutPostgres }, () => {
  let postgres, instances, site;
  let turnOf = 0;
  const serveFor = async (t, options) => {
    const own = await serve({ database: postgres.url, ...options });
    t.after(own.close);
    return own;
  };
  const query = async (text, values) => {
    const client = new pg.Client(postgres.url);
    await client.connect();
    return client
      .query(text, values)
      .then(({ rows }) => rows)
      .finally(() => client.end());
  };
  before(async () => {
    postgres = await startPostgres();
    instances = await Promise.all([1, 2].map(() => serve({ database: postgres.url, onError() {} })));
    // Both find the database empty, and set it up at once.
    await Promise.all(instances.map(({ handler }) => handler.ready()));
    [site] = instances;
  });
  after(async () => {
    await Promise.all(instances.map(({ close }) => close()));
    await postgres.close();
  });

  for (const { name, run } of recordsConformance((id) => instances[turnOf++ % 2].as(id))) it(name, run);

  it('searches as the browser does', async () => {
    const texts = ['Łódź catalogue', 'a cat and a café', '주문번호를 확인', 'educate the CAT', '100% of snake_case'];
    const threads = texts.map((text, index) => threadOf(`t${index}`, ['Hello', text], { updatedAt: index + 1 }));
    const [remote, local] = [site.as(), memoryRecords()];
    await Promise.all([remote.insert(threads), local.insert(threads)]);
    for (const words of ['cat', 'LODZ hello', 'cafe cat', '번호', 'snake', 't3', "'; --", '']) {
      assert.deepEqual(await remote.search(words, 10), await local.search(words, 10), words);
    }
  });

  it('loses no append of many visitors on two instances', async () => {
    const names = Array.from({ length: 20 }, () => randomId());
    const write = async (name, instance) => {
      for (let count = 0; count < 5; count++)
        assert.ok(await add(instance.as(name), `t${instances.indexOf(instance)}`, turn('x')));
    };
    await Promise.all(
      instances.flatMap((instance, index) => (index ? names.toReversed() : names).map((name) => write(name, instance))),
    );
    for (const name of names)
      assert.deepEqual(
        (await site.as(name).threads()).map(({ size }) => size),
        [5, 5],
      );
  });

  it('refuses a visitor whom authorize gives no usable id', async (t) => {
    let answer;
    const { handler } = await serveFor(t, { authorize: () => answer, onError() {} });
    const status = async () => (await handler(post({ method: 'threads', args: [], account: 'ana' }))).status;
    for (answer of [undefined, null, false, true, {}, { id: '' }, { id: null }, 'ana', new Response()]) {
      assert.equal(await status(), 401, String(answer));
    }
    for (answer of [{ id: NaN }, { id: {} }, { id: 'a\0' }, { id: '\ud83d' }]) assert.equal(await status(), 500);
    answer = { id: 7, model: 'large', limits: {} };
    assert.deepEqual(await (await handler(post({ method: 'account', args: [] }))).json(), { result: '7' });
  });

  it('refuses a call that was meant for another account, and changes neither', async () => {
    const [ana, bob] = [randomId(), randomId()];
    await add(site.as(ana), 't', user('Private'));
    const mistaken = site.as(bob).forAccount(ana);
    const { thread, entries } = threadOf('new', ['Ana wrote this']);
    for (const call of [mistaken.threads(), mistaken.write(thread, entries), mistaken.eraseAccount()]) {
      await assert.rejects(call, { code: 'wrong_account' });
    }
    assert.deepEqual([(await site.as(ana).threads()).length, await site.as(bob).threads()], [1, []]);
  });

  it('answers other origins only if they are listed', async (t) => {
    const { handler } = await serveFor(t, { origins: ['shop.example'] });
    const call = { method: 'threads', args: [] };
    const from = (origin) => handler(post(call, { origin, 'sec-fetch-site': 'cross-site' }));
    assert.equal(
      (await from('https://shop.example')).headers.get('access-control-allow-origin'),
      'https://shop.example',
    );
    assert.equal((await from('https://other.example')).status, 403);
    assert.equal((await handler(post(call, { 'content-type': 'text/plain' }))).status, 400);
  });

  it('names the fault in a malformed call', async () => {
    const { thread, entries } = threadOf('t', ['one', 'two']);
    for (const [body, message] of [
      ['{', /not valid JSON/],
      [{ method: 'constructor', args: [] }, /at method/],
      [{ method: 'thread', args: ['a\0'] }, /no NUL/],
      [{ method: 'write', args: [{ ...thread, revision: 2 ** 40 }, entries] }, /revision/],
      [{ method: 'write', args: [thread, entries.toReversed()] }, /count up/],
      [{ method: 'write', args: [thread, entries.slice(1)] }, /do not follow/],
      [{ method: 'search', args: ['x'.repeat(1001), 5] }, /1000/],
    ]) {
      const response = await site.handler(post(body));
      assert.equal(response.status, 400);
      assert.match((await response.json()).error.message, message);
    }
  });

  it("keeps to an account's limits, and frees the room of what is deleted", async (t) => {
    const records = (await serveFor(t, { limits: { accountBytes: 3000, threads: 2, bodyBytes: 5000 } })).as();
    const big = user('é'.repeat(1000));
    await add(records, 'a', big);
    await assert.rejects(add(records, 'a', big), { code: 'full', message: /3000 bytes/ });
    await assert.rejects(records.insert([threadOf('b', ['x']), threadOf('c', ['x'])]), { message: /2 threads/ });
    await assert.rejects(add(records, 'a', user('x'.repeat(5000))), { code: 'too_large', message: /5000 bytes/ });
    assert.deepEqual(
      (await records.threads()).map(({ size }) => size),
      [1],
    );
    await records.delete('a');
    assert.deepEqual([await add(records, 'b', big), await add(records, 'c', user('x'))], [true, true]);
  });

  it('limits the rate of each account, and says when to come back', async (t) => {
    const limited = await serveFor(t, { limits: { requestsPerMinute: 2 } });
    const records = limited.as();
    // Five, in case the minute turns.
    const outcomes = await Promise.allSettled(Array.from({ length: 5 }, () => records.threads()));
    const { reason } = outcomes.find(({ status }) => status === 'rejected');
    assert.deepEqual([reason.code, reason.retryAfterSeconds > 0], ['rate_limited', true]);
    assert.deepEqual(await limited.as().threads(), []);
  });

  it('erases an account in one call, and no other', async () => {
    const [ana, bob] = [randomId(), randomId()];
    for (const name of [ana, bob])
      await Promise.all([add(site.as(name), 't', user(name)), site.as(name).setGrant('pay', true)]);
    await site.handler.eraseAccount(ana);
    const traces = (name) =>
      query(
        'select from agent_chat_accounts where id = $1 union all select from agent_chat_entries where strpos(body, $1) > 0',
        [name],
      );
    assert.deepEqual([(await traces(ana)).length, (await traces(bob)).length], [0, 2]);
  });

  it('deletes threads past their retention, though their visitor never comes back', async (t) => {
    const name = randomId();
    await site
      .as(name)
      .insert([threadOf('old', ['x'], { updatedAt: Date.now() - 31 * 86_400_000 }), threadOf('new', ['x'])]);
    await (await serveFor(t, { retentionDays: 30 })).handler.ready();
    await until(async () => (await site.as(name).threads()).length === 1);
    assert.ok(await site.as(name).thread('new'));
  });

  it('is unavailable while the database is down, and then answers again', async () => {
    const records = site.as();
    await add(records, 't', user('Before'));
    await postgres.stop();
    await assert.rejects(records.threads(), { code: 'unavailable', message: 'The history is unavailable right now.' });
    await postgres.start();
    assert.equal((await records.threads()).length, 1);
  });

  it('leaves the tables of a later release alone', async (t) => {
    await query('insert into agent_chat_migrations values (99)');
    await assert.rejects((await serveFor(t)).handler.ready(), /version 99, from a later release/);
  });
});

it('names the option at fault', () => {
  assert.throws(() => createHistoryHandler({ database: 'history' }), /authorize/);
  assert.throws(() => createHistoryHandler({ database: undefined, authorize }), /PostgreSQL URL or a folder/);
  assert.throws(() => createHistoryHandler({ database: 'mysql://u:p@db/x', authorize }), /starts with postgres/);
  assert.throws(() => createHistoryHandler({ database: 'history', authorize, limits: { bytes: 1 } }), /"bytes"/);
});

it('says which driver to install', async () => {
  await assert.rejects(
    loadDriver('pg', () => import('a-driver-that-is-not-installed')),
    /npm install pg/,
  );
});
