import type { Thread, ThreadData } from '../../agent/journal/entries.ts';
import { ignore } from '../../common/ignore.ts';
import { rangeOf, THREAD_STORES, transact, type Database, type Transaction } from './database.ts';
import type { Records, SearchHit } from '../../agent/journal/records.ts';
import { searchThreads } from '../search/search.ts';
import { catchUp, pageOf, spansOf, type Page } from '../search/search-index.ts';
import { indexSource, replacePages } from './stored-index.ts';

const DAY_MS = 86_400_000;

export function searchDatabase(
  database: Database,
  records: Records,
  query: string,
  limit: number,
): Promise<SearchHit[]> {
  return searchThreads(query, limit, indexSource(database, records));
}

/** Indexes whatever is new, so that a search finds its pages ready. */
export async function updateIndex(database: Database, records: Records): Promise<void> {
  const source = indexSource(database, records);
  // Every shard lists every page, so any one will do.
  await catchUp(source, await source.threads(), (await Promise.all(source.slices(1))).flat());
}

/** Indexes the threads too, while their text is at hand. */
export function insertThreads(database: Database, threads: ThreadData[]): Promise<void> {
  return transact(database, THREAD_STORES, async (transaction) => {
    const entryStore = transaction.objectStore('entries');
    const pages: Page[] = [];
    let earlier: Promise<unknown> | undefined;
    for (const { thread, entries } of threads) {
      // A failed request is reported by the transaction.
      let latest: Promise<unknown> = transaction.objectStore('threads').add(thread, thread.id).catch(ignore);
      for (const span of spansOf(thread)) {
        const part = entries.slice(span.from, span.to);
        for (const entry of part) latest = entryStore.put(entry, [thread.id, entry.id]).catch(ignore);
        pages.push(pageOf(span, part));
        // Staying one page ahead keeps the database busy, and every task short.
        await earlier;
        earlier = latest;
      }
    }
    await replacePages(transaction, pages, pages);
  }).catch((cause) => {
    // Not a reason to go on in memory: the visitor would take the import for saved, and small writes may still fit.
    throw cause?.name === 'QuotaExceededError' ? new Error('Nothing was imported: storage is full.', { cause }) : cause;
  });
}

/** With `before`, spares a thread that has been updated since. */
export function deleteThread(database: Database, id: string, before = Infinity): Promise<void> {
  const deleteWith = (unindex: (transaction: Transaction, thread: Thread) => Promise<void>): Promise<void> =>
    transact(database, THREAD_STORES, async (transaction) => {
      const thread = await transaction.objectStore('threads').get(id);
      if (!thread || thread.updatedAt >= before) return;
      await Promise.all([
        transaction.objectStore('threads').delete(id),
        transaction.objectStore('entries').delete(rangeOf(id)),
        unindex(transaction, thread),
      ]);
    });
  return deleteWith((transaction, thread) => replacePages(transaction, spansOf(thread), [])).catch((error) => {
    if (error?.name !== 'QuotaExceededError') throw error;
    // There is no room to rewrite the index, which can be built again.
    return deleteWith((transaction) => transaction.objectStore('words').clear());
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
