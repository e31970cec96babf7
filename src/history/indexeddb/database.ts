import { deleteDB, openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb';
import type { Entry, Thread } from '../../agent/journal/entries.ts';
import { ignore } from '../../common/ignore.ts';
import type { Slice } from '../search/search-index.ts';
import { copiesName } from '../storage-prefix.ts';

/** A change to the stores or to what they hold needs a new version, an upgrade, and a fixture in test/history/fixtures. */
export const DATABASE_VERSION = 2;
/** An open that waits behind another tab's upgrade or deletion is told nothing, so only time reveals it. */
const OPEN_TIMEOUT_MS = 5000;

interface Schema extends DBSchema {
  threads: { key: string; value: Thread };
  entries: { key: [threadId: string, id: number]; value: Entry };
  words: { key: [shard: number, bucket: number]; value: Slice[] };
  grants: { key: string; value: true };
}

export type Database = IDBPDatabase<Schema>;
export type Transaction = IDBPTransaction<Schema, StoreNames<Schema>[], 'readwrite'>;

export const THREAD_STORES: StoreNames<Schema>[] = ['threads', 'entries', 'words'];

/**
 * `onLost` is called when the connection has closed, for another tab's sake or by the browser's doing. Unless
 * `mayCreate`, a database that does not exist is an `AbortError`.
 */
export async function openDatabase(name: string, onLost: () => void, mayCreate: boolean): Promise<Database> {
  // Safari goes on listing a database whose creation was aborted, so it is best not begun.
  if (!mayCreate && (await globalThis.indexedDB?.databases())?.every((database) => database.name !== name)) {
    throw new DOMException('There is no such history.', 'AbortError');
  }
  return new Promise((resolve, reject) => {
    if (!globalThis.indexedDB) throw new DOMException('There is no IndexedDB.', 'NotSupportedError');
    const opening = openDB<Schema>(name, DATABASE_VERSION, {
      upgrade(database, oldVersion, _newVersion, transaction) {
        // Version 2 added optional fields and new kinds of approval and notice, so version 1's rows are valid as they are.
        if (oldVersion) return;
        if (!mayCreate) {
          transaction.done.catch(ignore);
          return transaction.abort();
        }
        for (const store of [...THREAD_STORES, 'grants'] as const) database.createObjectStore(store);
      },
      blocking(_current, _next, event) {
        (event.target as IDBDatabase).close();
        onLost();
      },
      terminated: onLost,
    });
    const timer = setTimeout(reject, OPEN_TIMEOUT_MS, new DOMException('The history did not open.', 'TimeoutError'));
    opening.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Deletes a user's database, whatever its version, and the copies of their account that any page has saved. */
export async function deleteDatabase(name: string): Promise<void> {
  try {
    if (globalThis.indexedDB) await Promise.all([deleteDB(name), deleteDB(copiesName(name))]);
  } catch (error) {
    // Where storage is refused there is nothing to delete.
    if ((error as Error).name !== 'SecurityError') throw error;
  }
}

/** Does all of the work or none of it, and resolves once it is committed. */
export async function transact<Result>(
  database: Database,
  stores: StoreNames<Schema>[],
  work: (transaction: Transaction) => Promise<Result>,
  durability: IDBTransactionDurability = 'relaxed',
): Promise<Result> {
  const transaction = database.transaction(stores, 'readwrite', { durability });
  // `done` rejects as soon as a request fails, before the transaction knows why it is aborting.
  transaction.done.catch(ignore);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException('The write was aborted.', 'AbortError'));
  });
  const working = work(transaction).catch((error) => {
    // A failed request aborts the transaction, but an exception does not.
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  });
  return (await Promise.all([working, ended]))[0];
}

export function rangeOf(threadId: string, from = 0, to = Infinity): IDBKeyRange {
  return IDBKeyRange.bound([threadId, from], [threadId, to], false, true);
}
