import type { Records } from './journal/records.ts';
import type { LiveTurn } from './live-turn.ts';

/** One user's history: where it is kept, and how their tabs share it. Nothing in it can reach another user's. */
export interface Store {
  readonly records: DeviceRecords;
  readonly tabs: Tabs;
}

/** Why records that should be saved have gone on in memory. */
export type StorageProblem = 'full' | 'blocked' | 'unavailable' | 'newer_version';

/** Why threads are not reaching the visitor's account. What is written meanwhile waits on the device. */
export type AccountProblem = 'unreachable' | 'signed_out' | 'rate_limited' | 'full';

/** Threads in this browser that go to the account only if the visitor chooses. */
export interface LocalThreads {
  /** The latest first. */
  ids: readonly string[];
  move(): Promise<void>;
  /** Leaves them in this browser, and does not offer them again. */
  leave(): Promise<void>;
}

export interface AccountStatus {
  problem?: AccountProblem;
  localThreads?: LocalThreads;
}

/** Messages that a sign-out deleted before the account had them, in the form that `threads.import` takes. */
export interface UnsentThread {
  title: string;
  messages: { role: 'user' | 'assistant'; content: string }[];
}

/** What can happen to records without being asked for. */
export interface RecordsListener {
  onProblem(problem: StorageProblem): void;
  /** Retention or another device has changed a thread or, without an id, may have changed any. */
  onChanged(threadId?: string): void;
  onAccount(status: AccountStatus): void;
}

/** Records as one page holds them, from opening to sign-out. */
export interface DeviceRecords extends Records {
  /** False if the stored run is not the whole story, in which case it has been closed instead. */
  mayResume?(threadId: string): Promise<boolean>;
  /** Drops what this page holds in memory, for a sign-out in any tab. */
  forget(): void;
  /** Deletes what is saved on this device, for a sign-out in this tab. Gives what an account has yet to receive. */
  erase?(): Promise<UnsentThread[] | void>;
  close?(): void;
}

/** What one tab tells the user's others. */
export type News =
  /** Written or deleted. Without an id, any thread may have been. */
  | { type: 'thread'; threadId?: string }
  | { type: 'live-turn'; threadId: string; turn: LiveTurn }
  | { type: 'sign-out' };

export interface DriveOptions {
  /** Gives up waiting, or ends the work. */
  signal: AbortSignal;
  /** This tab began the run. Otherwise the tab that did, which may only be reloading, gets the first chance. */
  began: boolean;
}

/** Small values that are saved at once, so that they outlive a page that is unloading. */
export interface Notes {
  get(key: string): string | undefined;
  set(key: string, value: string | undefined): void;
}

/** Keeps a user's tabs in step. It never reads or writes a thread. */
export interface Tabs {
  /** This tab's. A new tab starts with the last value that any tab saved. */
  readonly notes: Notes;
  /** This tab's, and never seen by another. */
  readonly privateNotes: Notes;
  /** The same in every tab. */
  readonly sharedNotes: Notes;
  /**
   * Waits until no other tab drives the thread, then runs `work`. Its signal also aborts when the tab loses the
   * thread or is hidden in the page cache. Resolves once the work has ended or the waiting was given up.
   */
  drive(threadId: string, options: DriveOptions, work: (signal: AbortSignal) => Promise<void>): Promise<void>;
  /** Of a rapid series of live turns, some may be skipped. */
  tell(news: News): void;
  /** Hears the other tabs' news, and never this tab's. */
  subscribe(listener: (news: News) => void): void;
  /** Deletes the user's notes, and tells the other tabs. */
  signOut(): void;
  close(): void;
}

/** For a store that is opened only to move or delete what is in it. */
export const UNHEARD: RecordsListener = { onProblem() {}, onChanged() {}, onAccount() {} };

/** Deletes all that a user has stored: at once, as the page may be leaving, and again once `writing` has settled. */
export async function eraseStore({ records, tabs }: Store, writing?: Promise<unknown>): Promise<UnsentThread[]> {
  const erase = async (): Promise<UnsentThread[]> => {
    records.forget();
    tabs.signOut();
    const unsent = await records.erase?.();
    // Another tab may have read its thread again before the deletion.
    tabs.tell({ type: 'thread' });
    return unsent ?? [];
  };
  await Promise.all([writing, erase()]);
  return erase();
}

export function closeStore({ records, tabs }: Store): void {
  tabs.close();
  records.close?.();
}

export const RECORD_METHODS = 'threads thread entries write insert delete clear search grants setGrant'.split(
  ' ',
) as (keyof Records)[];

/** Records that can be used at once, though each call waits for `ready` to give the real ones. */
export function deferRecords(ready: () => Promise<Records>): Records {
  const defer =
    (name: keyof Records) =>
    async (...args: unknown[]) => {
      const records = await ready();
      return Reflect.apply(records[name], records, args);
    };
  return Object.fromEntries(RECORD_METHODS.map((name) => [name, defer(name)])) as unknown as Records;
}
