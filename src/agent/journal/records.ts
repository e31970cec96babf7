import type { Entry, Thread, ThreadData } from './entries.ts';

export interface SearchHit {
  threadId: string;
  title: string;
  updatedAt: number;
  /** The matching message; absent when only the title matched. */
  entryId?: number;
  snippet: string;
}

/**
 * Where one user's threads and grants are read and written. It knows nothing of tabs or of other users. Threads and
 * entries must come back with every field that they were given. A site's records are only ever given JSON.
 */
export interface Records {
  /** Most recently updated first. */
  threads(): Promise<Thread[]>;
  thread(id: string): Promise<Thread | undefined>;
  /** The entries with `from <= id < to`, in order. */
  entries(threadId: string, from: number, to: number): Promise<Entry[]>;
  /**
   * Stores the thread and adds the entries, all or nothing. Resolves to false, having stored nothing, unless the stored
   * revision (0 for none) is `thread.revision - 1`. A write that holds a `start` entry is flushed to disk.
   */
  write(thread: Thread, entries: Entry[]): Promise<boolean>;
  /** Adds whole threads, all or nothing. */
  insert(threads: ThreadData[]): Promise<void>;
  delete(id: string): Promise<void>;
  /** Deletes every thread. */
  clear(): Promise<void>;
  /** The best match of each matching thread. */
  search(query: string, limit: number): Promise<SearchHit[]>;

  /** Names of the tools that the visitor always allows. */
  grants(): Promise<string[]>;
  setGrant(tool: string, granted: boolean): Promise<void>;
}

/** Records that a site keeps for its accounts. Without `account`, they are taken to be those of the page's `user`. */
export interface AccountRecords extends Records {
  /** Records with the same address are the same history, though the object is another. */
  readonly url?: string;
  /** The id of the account that is signed in. Rejects with the `HistoryError` `unauthorized` if none is. */
  account?(): Promise<string>;
  /** Records that reach this account or fail, whoever signs in later. */
  forAccount?(id: string): Records;
}
