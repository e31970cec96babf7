import { expect } from 'chai';
import { randomId } from '../../../src/common/random-id.ts';
import { memoryRecords } from '../../../src/history/memory/memory-records.ts';
import { SavedCopies, takeUnsent } from '../../../src/history/remote/saved-copies.ts';
import { syncedRecords } from '../../../src/history/remote/synced-records.ts';
import { recordsConformance } from '../../../src/testing.ts';
import { add, user } from '../support.ts';

describe('copies of an account in IndexedDB', () => {
  const opened = [];
  function open(name, account, server, onLost = expect.fail) {
    const copies = new SavedCopies(name, account, onLost);
    const records = syncedRecords({ server, copies, self: 'device', onProblem() {}, onChanged() {} });
    opened.push({ account, records, copies });
    return records;
  }
  afterEach(() => {
    for (const { records, copies } of opened.splice(0)) {
      records.close();
      copies.leave();
    }
  });
  const fail = () => Promise.reject(new Error('The server is away.'));
  const away = { grants: fail, threads: fail, thread: fail, write: fail };

  const shared = randomId();
  const openOnce = (id) => opened.find(({ account }) => account === id)?.records ?? open(shared, id, memoryRecords());
  for (const { name, run } of recordsConformance(openOnce)) it(name, run);

  it('keeps an original file for this device, and sends the rest from the next page', async () => {
    const [name, server] = [randomId(), memoryRecords()];
    const file = { name: 'a.txt', kind: 'text', data: 'a' };
    const original = { type: 'text/plain', bytes: new ArrayBuffer(3) };
    await add(open(name, 'ana', away), 't', { ...user('Look'), attachments: [{ ...file, original }] });
    const next = open(name, 'ana', server);
    await next.flush();
    expect((await server.entries('t', 0, 1))[0].attachments).to.eql([file]);
    expect((await next.entries('t', 0, 1))[0].attachments[0].original.bytes.byteLength).to.equal(3);
  });

  it('gives up what waits when it is deleted, and is not made again by a page that still writes', async () => {
    const name = randomId();
    const records = open(name, 'ana', away);
    await add(records, 't', user('One'));
    expect((await takeUnsent(name)).map(({ account, copy }) => [account, copy.id])).to.eql([['ana', 't']]);
    expect(await add(records, 't', user('Two'))).to.equal(true);
    expect((await indexedDB.databases()).map((database) => database.name)).not.to.include(name);
  });

  it('goes on in memory, and says so, when the browser refuses a write', async () => {
    const [name, server] = [randomId(), memoryRecords()];
    let losses = 0;
    const records = open(name, 'ana', server, () => losses++);
    await add(records, 't', user('One'));
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('No room.', 'QuotaExceededError');
    };
    await add(records, 't', user('Two')).finally(() => (IDBObjectStore.prototype.put = put));
    await records.flush();
    expect([losses, (await server.entries('t', 0, 9)).map(({ text }) => text)]).to.eql([1, ['One', 'Two']]);
  });
});
