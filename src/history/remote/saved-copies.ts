import { deleteDB, openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Entry } from '../../agent/journal/entries.ts';
import { unlessAborted } from '../../common/abort.ts';
import { ignore } from '../../common/ignore.ts';
import { memoryCopies, type Copies } from './copies.ts';
import type { Copy } from './copy.ts';
import type { Leftover } from './leftovers.ts';

const OPEN_TIMEOUT_MS = 5000;

interface Schema extends DBSchema {
  copies: { key: [account: string, id: string]; value: Copy };
  entries: { key: [account: string, threadId: string, id: number]; value: Entry };
}

/** Copies in IndexedDB, which a user's tabs share. If the database fails or is deleted, they go on in memory. */
export class SavedCopies implements Copies {
  readonly #name: string;
  readonly #account: string;
  readonly #onLost: () => void;
  /** The copies as this page last saw them, to go on with. */
  readonly #seen = new Map<string, Copy>();
  #connection: Promise<IDBPDatabase<Schema>> | undefined;
  #memory: Copies | undefined;

  /** `onLost` is called if the browser fails to save them. */
  constructor(name: string, account: string, onLost: () => void) {
    this.#name = name;
    this.#account = account;
    this.#onLost = onLost;
  }

  all(): Promise<Copy[]> {
    const account = this.#account;
    return this.#use(
      (database) => database.getAll('copies', IDBKeyRange.bound([account], [account, []])),
      (memory) => memory.all(),
    );
  }

  get(id: string): Promise<Copy | undefined> {
    return this.#use(
      async (database) => this.#see(id, await database.get('copies', [this.#account, id])),
      (memory) => memory.get(id),
    );
  }

  async entries(id: string, from: number, to: number): Promise<Entry[]> {
    if (from >= to) return [];
    return this.#use(
      (database) => database.getAll('entries', this.#range(id, from, to)),
      (memory) => memory.entries(id, from, to),
    );
  }

  update(id: string, plan: Parameters<Copies['update']>[1]): Promise<boolean> {
    const account = this.#account;
    return this.#use(
      async (database) => {
        const transaction = database.transaction(['copies', 'entries'], 'readwrite', { durability: 'relaxed' });
        transaction.done.catch(ignore);
        const [copies, entries] = [transaction.objectStore('copies'), transaction.objectStore('entries')];
        const change = plan(await copies.get([account, id]));
        if (!change) return false;
        const { copy, entries: added = [], dropEntries } = change;
        // A failed request is reported by the transaction.
        (copy ? copies.put(copy, [account, id]) : copies.delete([account, id])).catch(ignore);
        if (!copy || dropEntries) entries.delete(this.#range(id, 0, Infinity)).catch(ignore);
        for (const entry of added) entries.put(entry, [account, id, entry.id]).catch(ignore);
        // Lets the write outlive a page that is unloading.
        transaction.commit();
        await transaction.done;
        this.#see(id, copy);
        return true;
      },
      (memory) => memory.update(id, plan),
    );
  }

  /** Lets go of the database for good, so that nothing more is saved in it. */
  leave(): Copies {
    this.#disconnect();
    return (this.#memory ??= memoryCopies([...this.#seen.values()]));
  }

  async #use<Result>(
    onDisk: (database: IDBPDatabase<Schema>) => Promise<Result>,
    inMemory: (memory: Copies) => Promise<Result>,
  ): Promise<Result> {
    // Safari drops the connections of background tabs, and a new one usually works.
    for (let attempt = 0; attempt < 2 && !this.#memory; attempt++) {
      try {
        return await onDisk(await this.#connect());
      } catch (error) {
        if (!(error instanceof DOMException) || error.name === 'DataCloneError') throw error;
        this.#disconnect();
      }
    }
    if (!this.#memory) this.#onLost();
    return inMemory(this.leave());
  }

  #connect(): Promise<IDBPDatabase<Schema>> {
    // Once a sign-out deletes the database, it must not come back.
    return (this.#connection ??= open(this.#name, () => this.leave()));
  }

  #disconnect(): void {
    this.#connection?.then((database) => database.close(), ignore);
    this.#connection = undefined;
  }

  #see(id: string, copy: Copy | undefined): Copy | undefined {
    if (copy) this.#seen.set(id, copy);
    else this.#seen.delete(id);
    return copy;
  }

  #range(id: string, from: number, to: number): IDBKeyRange {
    return IDBKeyRange.bound([this.#account, id, from], [this.#account, id, to], false, true);
  }
}

/** Deletes the database, and gives the copies that still had something to send, of any account. */
export async function takeUnsent(name: string): Promise<Leftover[]> {
  const database = await open(name, ignore);
  const { store } = database.transaction('copies');
  const [keys, copies] = await Promise.all([store.getAllKeys(), store.getAll()]).finally(() => database.close());
  await deleteDB(name);
  return copies.flatMap((copy, index) => (copy.unsent.length ? { account: keys[index]![0], copy } : []));
}

function open(name: string, onDeleted: () => void): Promise<IDBPDatabase<Schema>> {
  const opening = openDB<Schema>(name, 1, {
    upgrade(database) {
      database.createObjectStore('copies');
      database.createObjectStore('entries');
    },
    blocking: onDeleted,
  });
  return unlessAborted(opening, AbortSignal.timeout(OPEN_TIMEOUT_MS));
}
