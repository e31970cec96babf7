import { expect } from 'chai';
import { openDB } from 'idb';
import { randomId } from '../../../src/common/random-id.ts';
import { openBrowserRecords } from '../../../src/history/indexeddb/browser-records.ts';
import { storagePrefix } from '../../../src/history/storage-prefix.ts';
import { DATABASE_VERSION } from '../../../src/history/indexeddb/database.ts';
import { openNotes } from '../../../src/history/tabs/notes.ts';
import databaseV1 from '../fixtures/database-v1.json' with { type: 'json' };
import databaseV2 from '../fixtures/database-v2.json' with { type: 'json' };
import { add, failureOf, threadOf, turn, until, user } from '../support.ts';

const DAY_MS = 86_400_000;

describe('records in the browser', () => {
  let name, problems, cleanups;
  beforeEach(() => ([name, problems, cleanups] = [randomId(), [], []]));
  afterEach(() => cleanups.reverse().forEach((cleanup) => cleanup()));

  function open({ retentionDays } = {}) {
    const listener = { onProblem: (problem) => problems.push(problem), onChanged() {} };
    const records = openBrowserRecords(storagePrefix(name), listener, retentionDays);
    cleanups.push(records.close);
    return records;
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
  const texts = async (records, id) => (await records.entries(id, 0, 99)).map((entry) => entry.text ?? entry.type);

  const resumes = (records) => records.mayResume('t');

  for (const [version, fixture] of [
    [1, databaseV1],
    [2, databaseV2],
  ]) {
    it(`opens a version ${version} database`, async () => {
      const database = await openDB(storagePrefix(name), version, {
        upgrade(created) {
          for (const [storeName, rows] of Object.entries(fixture)) {
            const store = created.createObjectStore(storeName);
            for (const { key, value } of rows) store.put(value, key);
          }
        },
      });
      database.close();
      const records = open();
      const [thread] = await records.threads();
      expect(thread).to.eql(fixture.threads[0].value);
      expect(await records.entries(thread.id, 0, thread.size)).to.eql(fixture.entries.map(({ value }) => value));
      expect(await records.search('creme', 5)).to.have.nested.property('0.threadId', thread.id);
      expect(await records.grants()).to.eql(['add_to_cart']);
      expect(await add(records, thread.id, user('Thanks'))).to.equal(true);
      expect(problems).to.eql([]);
    });
  }

  it('goes on in memory when full, with what was stored readable, unharmed and deletable', async () => {
    const records = open();
    await records.insert([threadOf('t', ['one']), threadOf('old', ['one more']), threadOf('unwanted', ['x'])]);
    const mend = fillDisk();
    expect(await add(records, 't', turn('two'))).to.equal(true);
    expect(problems).to.eql(['full']);
    expect([await texts(records, 't'), await texts(records, 'old')]).to.eql([['one', 'two'], ['one more']]);
    expect((await records.search('one', 5)).map((hit) => hit.threadId)).to.eql(['t', 'old']);
    await records.delete('unwanted');
    mend();
    const later = open();
    expect(await texts(later, 't')).to.eql(['one']);
    expect((await later.threads()).map(({ id }) => id)).to.have.members(['t', 'old']);
  });

  it('refuses an import that does not fit, rather than keep it in memory', async () => {
    const records = open();
    await add(records, 't', user('kept'));
    fillDisk();
    expect(await failureOf(records.insert([threadOf('big', ['a'])]))).to.match(/Nothing was imported.*full/);
    expect((await records.threads()).map(({ id }) => id)).to.eql(['t']);
    expect(problems).to.eql([]);
  });

  it('closes a stored run that went on in memory, instead of letting the next page repeat it', async () => {
    const records = open();
    await add(records, 't', user('Pay'), turn('', 'call'));
    const mend = fillDisk();
    await add(records, 't', { type: 'start', callId: 'call' });
    expect(await resumes(records)).to.equal(true);
    // While storage is still full, and once it is not.
    expect(await resumes(open())).to.equal(false);
    mend();
    const next = open();
    expect(await resumes(next)).to.equal(false);
    const [result, , stop] = await next.entries('t', 2, 9);
    expect([result.callId, result.error, stop.type]).to.eql(['call', 'outcome_unknown', 'stop']);
    await add(next, 't', user('A new run'));
    expect(await resumes(next)).to.equal(true);
  });

  it('lets neither of two tabs resume a run that both took into memory', async () => {
    const [first, second] = [open(), open()];
    await add(first, 't', user('Pay'), turn('', 'call'));
    fillDisk();
    for (const records of [first, second])
      await add(records, 't', { type: 'decision', callId: 'call', approved: true });
    expect([await resumes(first), await resumes(second)]).to.eql([false, false]);
  });

  it('refuses a start that can be recorded nowhere, but still takes messages and notes', async () => {
    const records = open();
    await add(records, 't', user('Pay'));
    fillDisk();
    breakMethod(Storage, 'setItem', 'QuotaExceededError');
    expect(await add(records, 't', turn('', 'call'))).to.equal(true);
    expect(await failureOf(add(records, 't', { type: 'start', callId: 'call' }))).to.match(/was not run/);
    expect(await add(records, 'fresh', user('Pay'), turn('', 'c'), { type: 'start', callId: 'c' })).to.equal(true);
    const { notes } = openNotes(storagePrefix(name));
    notes.set('draft', 'typed');
    expect(notes.get('draft')).to.equal('typed');
  });

  it('works in memory where storage is refused', async () => {
    breakMethod(IDBFactory, 'open', 'SecurityError');
    breakMethod(IDBFactory, 'deleteDatabase', 'SecurityError');
    const records = open();
    await add(records, 't', user('hi'));
    await records.setGrant('pay', true);
    expect([problems, await texts(records, 't'), await records.grants()]).to.eql([['unavailable'], ['hi'], ['pay']]);
    records.forget();
    await records.erase();
    expect([await records.threads(), await records.grants()]).to.eql([[], []]);
  });

  it('reconnects, without a word, when its connection has been lost', async () => {
    const { transaction } = IDBDatabase.prototype;
    const records = open();
    await add(records, 't', user('one'));
    IDBDatabase.prototype.transaction = function (...args) {
      IDBDatabase.prototype.transaction = transaction;
      this.close();
      return transaction.apply(this, args);
    };
    await add(records, 't', turn('two'));
    expect([problems, await texts(open(), 't')]).to.eql([[], ['one', 'two']]);
  });

  it('gives way to a newer version, keeps the open thread, and leaves the newer data alone', async () => {
    const records = open();
    await add(records, 't', user('one'));
    const newer = await openDB(storagePrefix(name), DATABASE_VERSION + 1);
    await add(records, 't', turn('two'));
    expect([problems, await texts(records, 't')]).to.eql([['newer_version'], ['one', 'two']]);
    await records.clear();
    expect([await newer.count('threads'), await newer.count('entries')]).to.eql([1, 1]);
    newer.close();
  });

  it("stops waiting for a database that another tab's upgrade blocks", async () => {
    const stubborn = await openDB(storagePrefix(name), DATABASE_VERSION);
    const upgrade = openDB(storagePrefix(name), DATABASE_VERSION + 1);
    const records = open();
    await add(records, 't', user('hi'));
    expect([problems, await texts(records, 't')]).to.eql([['blocked'], ['hi']]);
    stubborn.close();
    (await upgrade).close();
  });

  it('indexes a finished run by itself, so that the first search need not', async () => {
    await add(open(), 't', user('Quince'), { type: 'stop', status: 'done' });
    const database = await openDB(storagePrefix(name));
    await until(async () => JSON.stringify(await database.getAll('words')).includes('quince'));
    database.close();
  });

  it('deletes threads past the retention period, and their words', async () => {
    const aged = (id, days) => threadOf(id, ['hello'], { updatedAt: Date.now() - days * DAY_MS });
    await open().insert([aged('expired', 30.1), aged('kept', 29.9)]);
    expect((await open({ retentionDays: 30 }).threads()).map(({ id }) => id)).to.eql(['kept']);
    const database = await openDB(storagePrefix(name));
    expect(await database.getAllKeys('entries')).to.eql([['kept', 0]]);
    expect(JSON.stringify(await database.getAll('words')))
      .to.contain('kept')
      .and.not.contain('expired');
    database.close();
  });
});
