import type { Store } from '../../agent/store.ts';
import { byRecency, ignore } from '../storage-prefix.ts';
import { rangeOf, transact, type Database } from './database.ts';

/** The part of a store that the database holds. */
export type Records = Pick<
  Store,
  'threads' | 'thread' | 'entries' | 'write' | 'insert' | 'delete' | 'clear' | 'search' | 'grants' | 'setGrant'
>;

export interface DatabaseRecords extends Records {
  updateIndex(): Promise<void>;
}

export function databaseRecords(connect: () => Promise<Database>): DatabaseRecords {
  const upkeep = (): Promise<typeof import('./upkeep.ts')> => import('./upkeep.ts');
  const records: DatabaseRecords = {
    threads: async () => (await (await connect()).getAll('threads')).sort(byRecency),
    thread: async (id) => (await connect()).get('threads', id),
    entries: async (id, from, to) => (from < to ? (await connect()).getAll('entries', rangeOf(id, from, to)) : []),
    write: async (thread, entries) =>
      transact(
        await connect(),
        ['threads', 'entries'],
        async (transaction) => {
          const threads = transaction.objectStore('threads');
          if (((await threads.get(thread.id))?.revision ?? 0) !== thread.revision - 1) return false;
          // A failed request is reported by the transaction.
          threads.put(thread, thread.id).catch(ignore);
          for (const entry of entries)
            transaction.objectStore('entries').put(entry, [thread.id, entry.id]).catch(ignore);
          // Saves a round trip, and lets the write outlive a page that is unloading.
          transaction.commit();
          return true;
        },
        entries.some(({ type }) => type === 'start' || type === 'undo') ? 'strict' : 'relaxed',
      ),
    insert: async (threads) => (await upkeep()).insertThreads(await connect(), threads),
    delete: async (id) => (await upkeep()).deleteThread(await connect(), id),
    clear: async () => (await upkeep()).clearThreads(await connect()),
    async search(query, limit) {
      const [{ indexSource }, { searchThreads }, database] = await Promise.all([
        import('./stored-index.ts'),
        import('../search/search.ts'),
        connect(),
      ]);
      return searchThreads(query, limit, indexSource(database, records));
    },
    async updateIndex() {
      const { indexSource, updateIndex } = await import('./stored-index.ts');
      await updateIndex(indexSource(await connect(), records));
    },
    grants: async () => (await connect()).getAllKeys('grants'),
    async setGrant(tool, granted) {
      const database = await connect();
      await (granted ? database.put('grants', true, tool) : database.delete('grants', tool));
    },
  };
  return records;
}
