import { expect } from 'chai';
import { randomId } from '../../src/common/random-id.ts';
import { openBrowserRecords } from '../../src/history/indexeddb/browser-records.ts';
import { memoryRecords } from '../../src/history/memory/memory-records.ts';
import { recordsConformance } from '../../src/testing.ts';
import { add, failureOf, threadOf, turn, user } from './support.ts';

const inMemory = new Map();

/** Each opens a user's records. */
const KINDS = {
  memory: (user) => inMemory.get(user) ?? inMemory.set(user, memoryRecords()).get(user),
  browser: (user) => openBrowserRecords(user, { onProblem: expect.fail }),
};

for (const [kind, open] of Object.entries(KINDS)) {
  describe(`${kind} records`, () => {
    const opened = [];
    const openForTest = (user) => opened[opened.push(open(user)) - 1];
    let records, other;
    beforeEach(() => {
      const user = randomId();
      [records, other] = [openForTest(user), openForTest(user)];
    });
    afterEach(() => opened.splice(0).forEach((each) => each.close?.()));
    const ids = async (query) => (await records.search(query, 20)).map((hit) => hit.threadId);

    for (const { name, run } of recordsConformance(openForTest)) it(name, run);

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
