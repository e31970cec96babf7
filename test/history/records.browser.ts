import { expect } from 'chai';
import { randomId } from '../../src/common/random-id.ts';
import { openBrowserRecords } from '../../src/history/indexeddb/browser-records.ts';
import { memoryRecords } from '../../src/history/memory/memory-records.ts';
import { add, failureOf, threadOf, turn, user } from './support.ts';

/** Each makes a function that opens the records of one new user. */
const KINDS = {
  memory:
    (records = memoryRecords()) =>
    () =>
      records,
  browser:
    (name = randomId()) =>
    () =>
      openBrowserRecords(name, { onProblem: expect.fail }),
};

for (const [kind, newUser] of Object.entries(KINDS)) {
  describe(`${kind} records`, () => {
    let records, other, stranger;
    beforeEach(() => {
      const open = newUser();
      [records, other, stranger] = [open(), open(), newUser()()];
    });
    afterEach(() => [records, other, stranger].forEach((each) => each.close?.()));
    const ids = async (query) => (await records.search(query, 20)).map((hit) => hit.threadId);

    it('reads entries by range, and lists the latest thread first', async () => {
      await records.insert([threadOf('a', ['0', '1', '2'], { updatedAt: 1 }), threadOf('ab', ['x'], { updatedAt: 2 })]);
      expect((await other.entries('a', 1, 99)).map((entry) => entry.text)).to.eql(['1', '2']);
      expect((await other.entries('a', -5, 1)).map((entry) => entry.text)).to.eql(['0']);
      expect(await other.entries('a', 2, 2)).to.eql([]);
      expect((await other.threads()).map((thread) => thread.id)).to.eql(['ab', 'a']);
    });

    it('accepts exactly one of two writes of a revision', async () => {
      const [a, b] = [threadOf('t', ['mine']), threadOf('t', ['theirs', 'too'])];
      const won = await Promise.all([records.write(a.thread, a.entries), other.write(b.thread, b.entries)]);
      expect(won.toSorted()).to.eql([false, true]);
      expect(await records.entries('t', 0, 9)).to.eql((won[0] ? a : b).entries);
    });

    it('does not let a late write bring a deleted thread back', async () => {
      const { thread, entries } = threadOf('t', ['secret']);
      await records.write(thread, entries);
      expect(await ids('secret')).to.eql(['t']);
      await other.delete('t');
      expect(await records.write({ ...thread, revision: 2 }, entries)).to.equal(false);
      expect([await records.threads(), await records.entries('t', 0, 9), await ids('secret')]).to.eql([[], [], []]);
    });

    it('stores nothing of a write or an insert that fails part way', async () => {
      const { thread, entries } = threadOf('t', ['fine', { ...turn('bad'), memo() {} }]);
      expect(await failureOf(records.write(thread, entries))).to.match(/clone/);
      await add(records, 'taken', user('first'));
      expect(await failureOf(records.insert([threadOf('new', ['a']), threadOf('taken', ['b'])]))).to.match(
        /already|constraint/,
      );
      expect((await records.threads()).map(({ id }) => id)).to.eql(['taken']);
      expect(await records.entries('t', 0, 9)).to.eql([]);
    });

    it('keeps users apart', async () => {
      await Promise.all([add(records, 't', user('hi')), records.setGrant('pay', true)]);
      expect([await stranger.threads(), await stranger.grants(), await stranger.search('hi', 5)]).to.eql([[], [], []]);
    });

    it('keeps grants through clear, and revokes them one by one', async () => {
      await Promise.all([records.setGrant('a', true), records.setGrant('b', true), add(records, 't', user('hi'))]);
      await records.clear();
      await records.setGrant('a', false);
      expect([await other.threads(), await other.grants()]).to.eql([[], ['b']]);
    });

    it('finds what was written since the last search, across index pages', async () => {
      await records.insert([
        threadOf(
          't',
          Array.from({ length: 63 }, (_, index) => `word${index}x`),
        ),
      ]);
      expect(await ids('quince')).to.eql([]);
      await add(records, 't', user('quince'), user('medlar'));
      for (const [query, entryId] of [
        ['word0x', 0],
        ['quince', 63],
        ['medlar', 64],
      ]) {
        expect(await other.search(query, 5)).to.have.nested.property('0.entryId', entryId);
      }
    });
  });
}
