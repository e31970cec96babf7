import type { Records } from '../../agent/journal/records.ts';
import { transact, type Database, type Transaction } from './database.ts';
import { PAGE_SIZE, SHARDS, sliceOf, type IndexSource, type Page, type Slice } from '../search/search-index.ts';

/**
 * Pages are spread over this many buckets, with a row for each shard of each bucket. A search then reads few rows
 * however many threads there are, and saving a page rewrites a small part of the index.
 */
const BUCKETS = 128;
const BUCKETS_PER_READ = 32;

type Place = Pick<Slice, 'threadId' | 'from'>;

function bucketOf({ threadId, from }: Place): number {
  const hash = [...threadId].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % BUCKETS, 0);
  return (hash + from / PAGE_SIZE) % BUCKETS;
}

/** Removes the pages that start at these places, and adds the given ones. */
export async function replacePages(transaction: Transaction, places: Place[], pages: Page[]): Promise<void> {
  const rows = transaction.objectStore('words');
  const keyOf = ({ threadId, from }: Place): string => `${from} ${threadId}`;
  const removed = new Set(places.map(keyOf));
  const buckets = new Map(places.map((place): [number, Page[]] => [bucketOf(place), []]));
  for (const page of pages) buckets.get(bucketOf(page))!.push(page);
  for (const [bucket, added] of buckets) {
    const rewrites = Array.from({ length: SHARDS }, async (_, shard) => {
      const kept = (await rows.get([shard, bucket]))?.filter((slice) => !removed.has(keyOf(slice))) ?? [];
      await rows.put([...kept, ...added.map((page) => sliceOf(page, shard))], [shard, bucket]);
    });
    await Promise.all(rewrites);
  }
}

export function indexSource(
  database: Database,
  { threads, entries }: Pick<Records, 'threads' | 'entries'>,
): IndexSource {
  return {
    threads,
    entries,
    slices: (shard) =>
      Array.from({ length: BUCKETS / BUCKETS_PER_READ }, async (_, part) => {
        const range = IDBKeyRange.bound([shard, part * BUCKETS_PER_READ], [shard, (part + 1) * BUCKETS_PER_READ - 1]);
        return (await database.getAll('words', range)).flat();
      }),
    savePages: (pages) =>
      transact(database, ['threads', 'words'], async (transaction) => {
        // The words of a thread that was deleted meanwhile must not stay behind.
        const ids = new Set(await transaction.objectStore('threads').getAllKeys());
        const wanted = pages.filter(({ threadId }) => ids.has(threadId));
        await replacePages(transaction, wanted, wanted);
      }),
  };
}
