import { expect } from 'chai';
import { openDB } from 'idb';
import { randomId } from '../../../src/common/random-id.ts';
import { openBrowserStore } from '../../../src/history/indexeddb/browser-records.ts';
import { scopeOf } from '../../../src/history/storage-prefix.ts';
import { DATABASE_VERSION } from '../../../src/history/indexeddb/database.ts';
import { openMemoryOnlyStore } from '../../../src/history/stores.ts';
import databaseV1 from '../fixtures/database-v1.json' with { type: 'json' };
import { add, failureOf, threadOf, turn, until, user } from '../support.ts';

const DAY_MS = 86_400_000;

describe('the browser store', () => {
  let name, problems, cleanups;
  beforeEach(() => ([name, problems, cleanups] = [randomId(), [], []]));
  afterEach(() => cleanups.reverse().forEach((cleanup) => cleanup()));

  function open(options) {
    const store = openBrowserStore({ user: name, ...options });
    store.subscribe((event) => event.type === 'problem' && problems.push(event.problem));
    cleanups.push(store.close);
    return store;
  }

  /** Makes a method of the platform throw. Returns a function that mends it. */
  function breakMethod(type, method, errorName) {
    const original = type.prototype[method];
    type.prototype[method] = () => {
      throw new DOMException('Broken by the test.', errorName);
    };
    const mend = () => (type.prototype[method] = original);
    cleanups.push(mend);
    return mend;
  }

  const fillDisk = () => breakMethod(IDBObjectStore, 'put', 'QuotaExceededError');
  const texts = async (store, id) => (await store.entries(id, 0, 99)).map((entry) => entry.text ?? entry.type);

  async function drives(store) {
    let drove = false;
    await store.drive('t', { signal: new AbortController().signal, began: true }, async () => void (drove = true));
    return drove;
  }

  it('opens a version 1 database', async () => {
    const database = await openDB(scopeOf(name), 1, {
      upgrade(created) {
        for (const [storeName, rows] of Object.entries(databaseV1)) {
          const store = created.createObjectStore(storeName);
          for (const { key, value } of rows) store.put(value, key);
        }
      },
    });
    database.close();
    const store = open();
    const [thread] = await store.threads();
    expect(thread.title).to.equal('Order a café crème');
    expect(await store.entries(thread.id, 0, thread.size)).to.eql(databaseV1.entries.map(({ value }) => value));
    expect(await store.search('creme', 5)).to.have.nested.property('0.threadId', thread.id);
    expect(await store.grants()).to.eql(['add_to_cart']);
    expect(await add(store, thread.id, user('Thanks'))).to.equal(true);
    expect(problems).to.eql([]);
  });

  it('goes on in memory when full, with what was stored readable, unharmed and deletable', async () => {
    const store = open();
    await store.insert([threadOf('t', ['one']), threadOf('old', ['one more']), threadOf('unwanted', ['x'])]);
    const mend = fillDisk();
    expect(await add(store, 't', turn('two'))).to.equal(true);
    expect(problems).to.eql(['full']);
    expect([await texts(store, 't'), await texts(store, 'old')]).to.eql([['one', 'two'], ['one more']]);
    expect((await store.search('one', 5)).map((hit) => hit.threadId)).to.eql(['t', 'old']);
    await store.delete('unwanted');
    mend();
    const later = open();
    expect(await texts(later, 't')).to.eql(['one']);
    expect((await later.threads()).map(({ id }) => id)).to.have.members(['t', 'old']);
  });

  it('refuses an import that does not fit, rather than keep it in memory', async () => {
    const store = open();
    await add(store, 't', user('kept'));
    fillDisk();
    expect(await failureOf(store.insert([threadOf('big', ['a'])]))).to.match(/Nothing was imported.*full/);
    expect((await store.threads()).map(({ id }) => id)).to.eql(['t']);
    expect(problems).to.eql([]);
  });

  it('closes a stored run that went on in memory, instead of letting the next page repeat it', async () => {
    const store = open();
    await add(store, 't', user('Pay'), turn('', 'call'));
    const mend = fillDisk();
    await add(store, 't', { type: 'start', callId: 'call' });
    expect(await drives(store)).to.equal(true);
    // While storage is still full, and once it is not.
    expect(await drives(open())).to.equal(false);
    mend();
    const next = open();
    expect(await drives(next)).to.equal(false);
    const [result, , stop] = await next.entries('t', 2, 9);
    expect([result.callId, result.error, stop.type]).to.eql(['call', 'outcome_unknown', 'stop']);
    await add(next, 't', user('A new run'));
    expect(await drives(next)).to.equal(true);
  });

  it('lets neither of two tabs resume a run that both took into memory', async () => {
    const [first, second] = [open(), open()];
    await add(first, 't', user('Pay'), turn('', 'call'));
    fillDisk();
    for (const store of [first, second]) await add(store, 't', { type: 'decision', callId: 'call', approved: true });
    expect([await drives(first), await drives(second)]).to.eql([false, false]);
  });

  it('refuses a start that can be recorded nowhere, but still takes messages and notes', async () => {
    const store = open();
    await add(store, 't', user('Pay'));
    fillDisk();
    breakMethod(Storage, 'setItem', 'QuotaExceededError');
    expect(await add(store, 't', turn('', 'call'))).to.equal(true);
    expect(await failureOf(add(store, 't', { type: 'start', callId: 'call' }))).to.match(/was not run/);
    expect(await add(store, 'fresh', user('Pay'), turn('', 'c'), { type: 'start', callId: 'c' })).to.equal(true);
    store.setNote('draft', 'typed');
    expect(store.note('draft')).to.equal('typed');
  });

  it('works in memory where storage is refused', async () => {
    breakMethod(IDBFactory, 'open', 'SecurityError');
    breakMethod(IDBFactory, 'deleteDatabase', 'SecurityError');
    const store = open();
    await add(store, 't', user('hi'));
    await store.setGrant('pay', true);
    expect([problems, await texts(store, 't'), await store.grants()]).to.eql([['unavailable'], ['hi'], ['pay']]);
    await store.signOut();
    expect([await store.threads(), await store.grants()]).to.eql([[], []]);
  });

  it('reconnects, without a word, when its connection has been lost', async () => {
    const { transaction } = IDBDatabase.prototype;
    const store = open();
    await add(store, 't', user('one'));
    IDBDatabase.prototype.transaction = function (...args) {
      IDBDatabase.prototype.transaction = transaction;
      this.close();
      return transaction.apply(this, args);
    };
    await add(store, 't', turn('two'));
    expect([problems, await texts(open(), 't')]).to.eql([[], ['one', 'two']]);
  });

  it('gives way to a newer version, keeps the open thread, and leaves the newer data alone', async () => {
    const store = open();
    await add(store, 't', user('one'));
    const newer = await openDB(scopeOf(name), DATABASE_VERSION + 1);
    await add(store, 't', turn('two'));
    expect([problems, await texts(store, 't')]).to.eql([['newer_version'], ['one', 'two']]);
    await store.clear();
    expect([await newer.count('threads'), await newer.count('entries')]).to.eql([1, 1]);
    newer.close();
  });

  it("stops waiting for a database that another tab's upgrade blocks", async () => {
    const stubborn = await openDB(scopeOf(name), DATABASE_VERSION);
    const upgrade = openDB(scopeOf(name), DATABASE_VERSION + 1);
    const store = open();
    await add(store, 't', user('hi'));
    expect([problems, await texts(store, 't')]).to.eql([['blocked'], ['hi']]);
    stubborn.close();
    (await upgrade).close();
  });

  it('indexes a finished run by itself, so that the first search need not', async () => {
    await add(open(), 't', user('Quince'), { type: 'stop', status: 'done' });
    const database = await openDB(scopeOf(name));
    await until(async () => JSON.stringify(await database.getAll('words')).includes('quince'));
    database.close();
  });

  it('deletes threads past the retention period, and their words', async () => {
    const aged = (id, days) => threadOf(id, ['hello'], { updatedAt: Date.now() - days * DAY_MS });
    await open().insert([aged('expired', 30.1), aged('kept', 29.9)]);
    expect((await open({ retentionDays: 30 }).threads()).map(({ id }) => id)).to.eql(['kept']);
    const database = await openDB(scopeOf(name));
    expect(await database.getAllKeys('entries')).to.eql([['kept', 0]]);
    expect(JSON.stringify(await database.getAll('words')))
      .to.contain('kept')
      .and.not.contain('expired');
    database.close();
  });

  it('leaves no trace of a user who signs out, even from memory-only mode', async () => {
    const [saved, unsaved, otherUnsaved] = [open(), ...[1, 2].map(() => openMemoryOnlyStore({ user: name }))];
    cleanups.push(unsaved.close, otherUnsaved.close);
    await Promise.all([saved, unsaved, otherUnsaved].map((store) => add(store, 't', user('hi'))));
    saved.setNote('draft', 'x');
    await drives(saved);
    await unsaved.signOut();
    await until(async () => !(await otherUnsaved.threads()).length);
    const databases = (await indexedDB.databases()).map((database) => database.name);
    expect([...databases, ...Object.keys(localStorage), ...Object.keys(sessionStorage)].join()).not.to.contain(name);
  });
});
