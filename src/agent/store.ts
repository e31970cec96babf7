import type { Entry, Thread, ThreadData } from './journal/entries.ts';
import type { Draft } from './view/view.ts';

export interface SearchHit {
  threadId: string;
  title: string;
  updatedAt: number;
  /** The matching message; absent when only the title matched. */
  entryId?: number;
  snippet: string;
}

/** Why a store that should be saving has gone on in memory. */
export type StorageProblem = 'full' | 'blocked' | 'unavailable' | 'newer_version';

/** What happened through another store of the same user, in this tab or another, or to the storage itself. */
export type StoreEvent =
  /** Written or deleted. Without an id, any thread may have been. */
  | { type: 'thread'; threadId?: string }
  | { type: 'draft'; threadId: string; draft: Draft }
  | { type: 'sign-out' }
  | { type: 'problem'; problem: StorageProblem };

export interface DriveOptions {
  /** Gives up waiting, or ends the work. */
  signal: AbortSignal;
  /** This tab began the run. Otherwise the tab that did, which may only be reloading, gets the first chance. */
  began: boolean;
}

/** One user's history. Nothing in it can reach another user's. */
export interface Store {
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
  /** Deletes threads, grants and notes, and sends `sign-out` to the user's other stores. */
  signOut(): Promise<void>;
  /** The best match of each matching thread. */
  search(query: string, limit: number): Promise<SearchHit[]>;

  /** Names of the tools that the visitor always allows. */
  grants(): Promise<string[]>;
  setGrant(tool: string, granted: boolean): Promise<void>;

  /** A small value saved at once, for this tab. A new tab starts with the last value that any tab saved. */
  note(key: string): string | undefined;
  setNote(key: string, value: string | undefined): void;

  /**
   * Waits until no other tab drives the thread, then runs `work`. Its signal also aborts when the tab loses the
   * thread or is hidden in the page cache. Resolves once the work has ended or the waiting was given up.
   */
  drive(threadId: string, options: DriveOptions, work: (signal: AbortSignal) => Promise<void>): Promise<void>;
  /** Shows other tabs the turn that is streaming. Called often; the store may skip some. */
  shareDraft(threadId: string, draft: Draft): void;
  subscribe(listener: (event: StoreEvent) => void): () => void;
  close(): void;
}
