import type { Entry, Fact, ThreadData } from '../agent/journal/entries.ts';
import { chain } from '../agent/journal/lineage.ts';
import type { Records } from '../agent/journal/records.ts';
import { isObject } from '../common/is-object.ts';
import { randomId } from '../common/random-id.ts';

export interface ConformanceCheck {
  name: string;
  /** Rejects, saying what differed, if the records break the rule. */
  run(): Promise<void>;
}

interface Subjects {
  records: Records;
  /** The same user's, opened a second time. */
  other: Records;
  /** Another user's. */
  stranger: Records;
}

const AWKWARD_TEXT = 'NUL \0, half a pair \ud83d, \'"\\%_ and 😀';

const RULES: Record<string, (subjects: Subjects) => Promise<void>> = {
  async 'is empty for a new user'({ records }) {
    same([await records.threads(), await records.grants(), await records.entries('t', 0, 9)], [[], [], []]);
    same(await records.thread('t'), undefined);
  },

  async 'gives back every field of a thread and its entries'({ records, other }) {
    const result: Fact = { type: 'result', callId: 'c', content: '', data: { list: [1.5, null, { deep: true }] } };
    const { thread, entries } = threadOf('t', [AWKWARD_TEXT, result]);
    const whole = { ...thread, title: AWKWARD_TEXT, queue: [{ text: 'Next' }], fromALaterRelease: { kept: true } };
    same(await records.write(whole, entries), true);
    same([await other.thread('t'), await other.threads(), await other.entries('t', 0, 2)], [whole, [whole], entries]);
  },

  async 'reads entries by range, in the order of their ids'({ records, other }) {
    const long = threadOf(
      'a',
      Array.from({ length: 12 }, (_, index) => `Message ${index}`),
    );
    await records.insert([long, threadOf('ab', ['x'])]);
    same(await other.entries('a', 8, 99), long.entries.slice(8));
    same(await other.entries('a', -5, 1), long.entries.slice(0, 1));
    same(await other.entries('a', 2, 2), []);
  },

  async 'lists the most recently updated thread first'({ records }) {
    const ages = { middle: 2000, oldest: 3000, latest: 1000 };
    await records.insert(Object.entries(ages).map(([id, age]) => threadOf(id, [id], Date.now() - age)));
    same(await idsIn(records), ['latest', 'middle', 'oldest']);
  },

  async 'takes only the next revision, and stores nothing of any other'({ records }) {
    const first = threadOf('t', ['one']);
    const second = extended(first, 'two');
    same(await write(records, second), false);
    same([await write(records, first), await write(records, first)], [true, false]);
    same(await write(records, { ...second, thread: { ...second.thread, revision: 3 } }), false);
    same([await records.thread('t'), await records.entries('t', 0, 9)], [first.thread, first.entries]);
    same(await write(records, second), true);
    same(await records.entries('t', 0, 9), [...first.entries, ...second.entries]);
  },

  async 'takes exactly one of several writes of a revision'({ records, other }) {
    let stored: ThreadData | undefined;
    for (let round = 0; round < 5; round++) {
      const rivals = ['a', 'b', 'c', 'd'].map((text) => (stored ? extended(stored, text) : threadOf('t', [text])));
      const won = await Promise.all(rivals.map((rival, index) => write(index % 2 ? records : other, rival)));
      same(won.toSorted(), [false, false, false, true]);
      stored = rivals[won.indexOf(true)]!;
      same(await records.entries('t', round, 99), stored.entries);
    }
  },

  async 'stores a change that has no entries'({ records, other }) {
    const { thread, entries } = threadOf('t', ['one']);
    await records.write(thread, entries);
    same(await records.write({ ...thread, revision: 2, title: 'Renamed' }, []), true);
    same([(await other.thread('t'))?.title, await other.entries('t', 0, 9)], ['Renamed', entries]);
  },

  async 'inserts all or nothing, and never over a thread'({ records }) {
    const taken = threadOf('taken', ['first']);
    await records.insert([taken]);
    const [outcome] = await Promise.allSettled([records.insert([threadOf('new', ['a']), threadOf('taken', ['b'])])]);
    same([outcome.status, await idsIn(records)], ['rejected', ['taken']]);
    same([await records.entries('taken', 0, 9), await records.entries('new', 0, 9)], [taken.entries, []]);
  },

  async 'goes on from the revision that a thread was inserted with'({ records }) {
    const data = threadOf('t', ['one']);
    data.thread.revision = 7;
    await records.insert([data]);
    same(await write(records, extended(data, 'two')), true);
  },

  async 'deletes a thread whole, and lets no late write bring it back'({ records, other }) {
    const data = threadOf('t', ['secret']);
    await records.insert([data, threadOf('kept', ['plain'])]);
    same(await found(records, 'secret'), [['t', 0]]);
    await Promise.all([other.delete('t'), other.delete('never stored')]);
    same(await write(records, extended(data, 'late')), false);
    same([await idsIn(records), await records.entries('t', 0, 9), await found(records, 'secret')], [['kept'], [], []]);
  },

  async 'keeps grants through clear, and revokes them one by one'({ records, other }) {
    await Promise.all(['a', 'b', 'b'].map((tool) => records.setGrant(tool, true)));
    await records.insert([threadOf('t', ['hi'])]);
    await records.clear();
    await records.setGrant('a', false);
    same([await other.threads(), await other.entries('t', 0, 9), await other.grants()], [[], [], ['b']]);
  },

  async 'finds threads that hold every word of a query, in a message or the title'({ records, other }) {
    const fruit = threadOf('fruit', ['Quince jelly', 'Medlar cheese']);
    await records.insert([fruit, threadOf('nuts', ['Walnut cheese'])]);
    same(await found(other, 'CHEESE medlar'), [['fruit', 1]]);
    same(await found(other, 'nuts'), [['nuts', undefined]]);
    same(
      [(await other.search('cheese', 1)).length, await found(other, 'damson'), await found(other, '%')],
      [1, [], []],
    );
    await write(records, extended(fruit, 'Damson gin'));
    const [hit] = await other.search('damson', 5);
    same([hit?.entryId, hit?.title, hit?.snippet.includes('Damson')], [2, 'fruit', true]);
  },

  async 'keeps users apart, though they use the same ids'({ records, stranger }) {
    const own = threadOf('t', ['secret']);
    await Promise.all([write(records, own), records.setGrant('pay', true)]);
    same([await stranger.threads(), await stranger.grants(), await found(stranger, 'secret')], [[], [], []]);
    same([await stranger.thread('t'), await stranger.entries('t', 0, 9)], [undefined, []]);
    same(await write(stranger, extended(own, 'added')), false);
    same(await write(stranger, threadOf('t', ['theirs'])), true);
    await Promise.all([stranger.delete('t'), stranger.clear(), stranger.setGrant('pay', false)]);
    same([await records.threads(), await records.entries('t', 0, 9)], [[own.thread], own.entries]);
    same(await records.grants(), ['pay']);
  },
};

/**
 * The rules that records must keep, as checks for any test runner. `open` gives a user's records. Each check names new
 * users, and opens one of them twice, as two devices would.
 */
export function recordsConformance(open: (user: string) => Records | Promise<Records>): ConformanceCheck[] {
  return Object.entries(RULES).map(([name, rule]) => ({
    name,
    async run() {
      const user = randomId();
      await rule({ records: await open(user), other: await open(user), stranger: await open(randomId()) });
    },
  }));
}

function threadOf(id: string, facts: (string | Fact)[], at = Date.now()): ThreadData {
  const entries = entriesOf(facts, 0, at);
  const { length: size } = entries;
  const thread = {
    id,
    title: id,
    createdAt: at,
    updatedAt: at,
    revision: 1,
    size,
    head: size - 1,
    forks: [],
    queue: [],
  };
  return { thread, entries };
}

/** The write that follows, with only the entry that it adds. */
function extended({ thread }: ThreadData, text: string): ThreadData {
  const { revision, size, updatedAt } = thread;
  return {
    thread: { ...thread, revision: revision + 1, size: size + 1, head: size },
    entries: entriesOf([text], size, updatedAt),
  };
}

function entriesOf(given: (string | Fact)[], id: number, at: number): Entry[] {
  const facts = given.map((fact): Fact => (typeof fact === 'string' ? { type: 'user', text: fact } : fact));
  return chain(facts, { id, parent: id ? id - 1 : null, at });
}

function write(records: Records, { thread, entries }: ThreadData): Promise<boolean> {
  return records.write(thread, entries);
}

async function idsIn(records: Records): Promise<string[]> {
  return (await records.threads()).map(({ id }) => id);
}

async function found(records: Records, query: string): Promise<unknown[]> {
  return (await records.search(query, 20)).map(({ threadId, entryId }) => [threadId, entryId]);
}

/** Compares as JSON, with keys in any order. `null` is not `undefined`, which the journal tells apart. */
function same(actual: unknown, expected: unknown): void {
  const inOrder = (key: string, value: unknown): unknown => {
    if (value === undefined && /^\d*$/.test(key)) return '(undefined)';
    return isObject(value) && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)))
      : value;
  };
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value, inOrder));
  if (got !== wanted) throw new Error(`Expected ${wanted}\nbut got  ${got}`);
}
