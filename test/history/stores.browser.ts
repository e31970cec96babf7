import { expect } from 'chai';
import { randomId } from '../../src/common/random-id.ts';
import { openBrowserStore } from '../../src/history/indexeddb/browser-records.ts';
import { whenAborted } from '../../src/common/abort.ts';
import { createMemory, createMemoryStore } from '../../src/history/memory/memory-store.ts';
import { add, failureOf, threadOf, turn, until, user } from './support.ts';

/** Each makes a function that opens stores of one new user. */
const KINDS = {
  memory:
    (memory = createMemory()) =>
    () =>
      createMemoryStore(memory),
  browser:
    (name = randomId()) =>
    () =>
      openBrowserStore({ user: name }),
};

for (const [kind, newUser] of Object.entries(KINDS)) {
  describe(`the ${kind} store`, () => {
    let store, other, stranger, heard;
    beforeEach(() => {
      const open = newUser();
      [store, other, stranger] = [open(), open(), newUser()()];
      heard = { store: [], other: [], stranger: [] };
      for (const [name, each] of Object.entries({ store, other, stranger })) each.subscribe((e) => heard[name].push(e));
    });
    afterEach(() => [store, other, stranger].forEach((each) => each.close()));
    const ids = async (query) => (await store.search(query, 20)).map((hit) => hit.threadId);

    it('reads entries by range, and lists the latest thread first', async () => {
      await store.insert([threadOf('a', ['0', '1', '2'], { updatedAt: 1 }), threadOf('ab', ['x'], { updatedAt: 2 })]);
      expect((await other.entries('a', 1, 99)).map((entry) => entry.text)).to.eql(['1', '2']);
      expect((await other.entries('a', -5, 1)).map((entry) => entry.text)).to.eql(['0']);
      expect(await other.entries('a', 2, 2)).to.eql([]);
      expect((await other.threads()).map((thread) => thread.id)).to.eql(['ab', 'a']);
    });

    it('accepts exactly one of two writes of a revision', async () => {
      const [a, b] = [threadOf('t', ['mine']), threadOf('t', ['theirs', 'too'])];
      const won = await Promise.all([store.write(a.thread, a.entries), other.write(b.thread, b.entries)]);
      expect(won.toSorted()).to.eql([false, true]);
      expect(await store.entries('t', 0, 9)).to.eql((won[0] ? a : b).entries);
    });

    it('does not let a late write bring a deleted thread back', async () => {
      const { thread, entries } = threadOf('t', ['secret']);
      await store.write(thread, entries);
      expect(await ids('secret')).to.eql(['t']);
      await other.delete('t');
      expect(await store.write({ ...thread, revision: 2 }, entries)).to.equal(false);
      expect([await store.threads(), await store.entries('t', 0, 9), await ids('secret')]).to.eql([[], [], []]);
    });

    it('stores nothing of a write or an insert that fails part way', async () => {
      const { thread, entries } = threadOf('t', ['fine', { ...turn('bad'), memo() {} }]);
      expect(await failureOf(store.write(thread, entries))).to.match(/clone/);
      await add(store, 'taken', user('first'));
      expect(await failureOf(store.insert([threadOf('new', ['a']), threadOf('taken', ['b'])]))).to.match(
        /already|constraint/,
      );
      expect((await store.threads()).map(({ id }) => id)).to.eql(['taken']);
      expect(await store.entries('t', 0, 9)).to.eql([]);
      expect(heard.store).to.eql([]);
    });

    it("tells the user's other stores, and nobody else", async () => {
      await add(store, 't', user('hi'));
      store.shareDraft('t', { text: 'He' });
      await until(() => heard.other.length === 2);
      expect(heard).to.eql({
        store: [],
        other: [
          { type: 'thread', threadId: 't' },
          { type: 'draft', threadId: 't', draft: { text: 'He' } },
        ],
        stranger: [],
      });
    });

    it("keeps users apart, and signs out one without touching the other's history", async () => {
      const contents = async (each) => [(await each.threads()).length, await each.grants(), each.note('draft')];
      const fill = (each) =>
        Promise.all([add(each, 't', user('hi')), each.setGrant('pay', true), each.setNote('draft', 'x')]);
      await fill(store);
      expect(await contents(stranger)).to.eql([0, [], undefined]);
      expect(await stranger.search('hi', 5)).to.eql([]);
      await fill(stranger);
      expect(await contents(other)).to.eql([1, ['pay'], 'x']);
      await store.signOut();
      await until(() => heard.other.some(({ type }) => type === 'sign-out'));
      expect(await contents(other)).to.eql([0, [], undefined]);
      expect(await contents(stranger)).to.eql([1, ['pay'], 'x']);
      expect(await add(store, 't', user('again'))).to.equal(true);
    });

    it('keeps grants through clear, and revokes them one by one', async () => {
      await Promise.all([store.setGrant('a', true), store.setGrant('b', true), add(store, 't', user('hi'))]);
      await store.clear();
      await store.setGrant('a', false);
      expect([await other.threads(), await other.grants()]).to.eql([[], ['b']]);
    });

    it('lets one store drive at a time, and lets a waiter give up', async () => {
      const log = [];
      const [first, second, third] = [1, 2, 3].map(() => new AbortController());
      const drive = (each, { signal }, name) =>
        each.drive('t', { signal, began: true }, async (held) => {
          log.push(`${name} starts`);
          await whenAborted(held);
          log.push(`${name} ends`);
        });
      const drives = [drive(store, first, 'first'), drive(other, second, 'second'), drive(other, third, 'third')];
      await until(() => log.length);
      second.abort();
      await drives[1];
      first.abort();
      await until(() => log.length === 3);
      third.abort();
      await Promise.all(drives);
      expect(log).to.eql(['first starts', 'first ends', 'third starts', 'third ends']);
    });

    it('frees a thread whose work failed, and reports the failure', async () => {
      const options = { signal: new AbortController().signal, began: true };
      expect(await failureOf(store.drive('t', options, () => Promise.reject(new Error('oops'))))).to.equal('oops');
      let drove = false;
      await other.drive('t', options, async () => void (drove = true));
      expect(drove).to.equal(true);
    });

    it('finds what was written since the last search, across index pages', async () => {
      await store.insert([
        threadOf(
          't',
          Array.from({ length: 63 }, (_, index) => `word${index}x`),
        ),
      ]);
      expect(await ids('quince')).to.eql([]);
      await add(store, 't', user('quince'), user('medlar'));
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
