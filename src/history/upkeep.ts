import type { ThreadData } from '../agent/entries.ts';
import type { Store } from '../agent/store.ts';
import { ignore } from './common.ts';
import { rangeOf, THREAD_STORES, transact, type Database } from './database.ts';
import { buildPages, PAGE_SIZE, type IndexSource } from './search-index.ts';

type Reader = Pick<Store, 'threads' | 'entries'>;

const DAY_MS = 86_400_000;
/** Waiting for a request now and then lets the page breathe, and keeps the transaction open. */
const ENTRIES_PER_TASK = 250;

export async function insertThreads(database: Database, reader: Reader, threads: ThreadData[]): Promise<void> {
  await transact(database, THREAD_STORES, async (transaction) => {
    const store = transaction.objectStore('entries');
    let count = 0;
    for (const { thread, entries } of threads) {
      await transaction.objectStore('threads').add(thread, thread.id);
      for (const entry of entries) {
        const put = store.put(entry, [thread.id, entry.id]);
        if (++count % ENTRIES_PER_TASK) put.catch(ignore);
        else await put;
      }
    }
  }).catch((cause) => {
    // Not a reason to go on in memory: the visitor would take the import for saved, and small writes may still fit.
    throw cause?.name === 'QuotaExceededError' ? new Error('Nothing was imported: storage is full.', { cause }) : cause;
  });
  await updateIndex(database, reader);
}

/** With `before`, spares a thread that has been updated since. */
export function deleteThread(database: Database, id: string, before = Infinity): Promise<void> {
  return transact(database, THREAD_STORES, async (transaction) => {
    const thread = await transaction.objectStore('threads').get(id);
    if (!thread || thread.updatedAt >= before) return;
    await Promise.all(
      THREAD_STORES.map((name) => transaction.objectStore(name).delete(name === 'threads' ? id : rangeOf(id))),
    );
  });
}

export function clearThreads(database: Database): Promise<void> {
  return transact(database, THREAD_STORES, async (transaction) => {
    await Promise.all(THREAD_STORES.map((name) => transaction.objectStore(name).clear()));
  });
}

/** Resolves to whether any thread had expired. */
export async function deleteExpired(database: Database, retentionDays: number): Promise<boolean> {
  const before = Date.now() - retentionDays * DAY_MS;
  const expired = (await database.getAll('threads')).filter(({ updatedAt }) => updatedAt < before);
  await Promise.all(expired.map(({ id }) => deleteThread(database, id, before)));
  return expired.length > 0;
}

export function indexSource(database: Database, { threads, entries }: Reader): IndexSource {
  return {
    threads,
    entries,
    pages: (ids) => database.getAll('pages', IDBKeyRange.bound([ids[0]], [ids.at(-1), Infinity])),
    savePage: (page) =>
      transact(database, ['threads', 'pages'], async (transaction) => {
        // The words of a thread that was deleted meanwhile must not stay behind.
        if (!(await transaction.objectStore('threads').getKey(page.threadId))) return;
        const pages = transaction.objectStore('pages');
        await Promise.all([
          pages.delete(rangeOf(page.threadId, page.from + 1, page.from + PAGE_SIZE + 1)),
          pages.put(page, [page.threadId, page.to]),
        ]);
      }).catch(() => {
        // With no room for the page, the next search builds it again.
      }),
  };
}

/** Indexes whatever is new, so that a search finds its pages ready. It never fails, since a search can do without. */
export async function updateIndex(database: Database, reader: Reader): Promise<void> {
  try {
    const ends = new Map<string, number[]>();
    for (const [threadId, to] of await database.getAllKeys('pages')) {
      if (!ends.get(threadId)?.push(to)) ends.set(threadId, [to]);
    }
    const source = indexSource(database, reader);
    for (const thread of await reader.threads()) await buildPages(source, thread, ends.get(thread.id) ?? []);
  } catch {
    // The connection has closed.
  }
}
