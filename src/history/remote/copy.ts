import type { Entry, Thread, ThreadData } from '../../agent/journal/entries.ts';

/** A thread with what devices tell each other about it. */
export interface SharedThread extends Thread {
  /** While a run is open, the one device that may carry it on. */
  device?: string;
  /** Each device's latest write, by which it knows that one arrived though the answer was lost. */
  stamps?: Record<string, string>;
  /** See ref-count.ts. */
  refCount?: number;
}

/** A write that the server has not confirmed: the thread as it left it, and the entries that it added. */
export interface Write {
  stamp: string;
  thread: SharedThread;
  entries: Entry[];
}

/** What a device knows of one of the account's threads. */
export interface Copy {
  id: string;
  /** As the server last had it. Absent until its first write has arrived. */
  stored?: SharedThread;
  /** Oldest first. */
  unsent: Write[];
  /** This device's own count of changes. The server's is lower, since writes that wait go as one. */
  revision: number;
  /** See `Thread.rewrites`. */
  rewrites?: number;
}

/** The thread with every unsent write made. A copy always has one or the other. */
export function latestOf({ stored, unsent }: Copy): SharedThread {
  return unsent.at(-1)?.thread ?? stored!;
}

/** The thread as this device's journals see it. */
export function viewOf(copy: Copy, self: string): Thread {
  const { device, stamps: _, refCount: __, ...thread } = latestOf(copy);
  const { revision, rewrites } = copy;
  return { ...thread, revision, rewrites, elsewhere: (!!device && device !== self) || undefined };
}

/** Whether a tool will act once this write is stored. */
export function isClaim({ entries }: Pick<Write, 'entries'>): boolean {
  const last = entries.at(-1);
  return last?.type === 'start' || (last?.type === 'undo' && last.state === 'started');
}

/** As JSON, and so without the attachments' original files, which stay on the device that has them. */
export function forServer({ thread, entries }: ThreadData): ThreadData {
  const { elsewhere: _, rewrites: __, ...shared } = thread;
  const withoutFiles = (key: string, value: unknown): unknown =>
    key === 'original' && (value as { bytes?: unknown } | null)?.bytes instanceof ArrayBuffer ? undefined : value;
  return JSON.parse(JSON.stringify({ thread: shared, entries }, withoutFiles));
}
