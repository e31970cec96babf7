import { loadExtras } from '../load-extras.ts';
import type { Records } from '../../agent/journal/records.ts';
import { ignore } from '../../common/ignore.ts';
import { byRecency } from '../by-recency.ts';
import { rangeOf, transact, type Database } from './database.ts';

export interface DatabaseRecords extends Records {
  updateIndex(): Promise<void>;
}

/** Records in one IndexedDB database. What needs the search index, which most visits do not, loads on demand. */
export function databaseRecords(connect: () => Promise<Database>): DatabaseRecords {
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
    insert: async (threads) => (await loadExtras()).insertThreads(await connect(), threads),
    delete: async (id) => (await loadExtras()).deleteThread(await connect(), id),
    clear: async () => (await loadExtras()).clearThreads(await connect()),
    search: async (query, limit) => (await loadExtras()).searchDatabase(await connect(), records, query, limit),
    updateIndex: async () => (await loadExtras()).updateIndex(await connect(), records),
    grants: async () => (await connect()).getAllKeys('grants'),
    async setGrant(tool, granted) {
      const database = await connect();
      await (granted ? database.put('grants', true, tool) : database.delete('grants', tool));
    },
  };
  return records;
}
