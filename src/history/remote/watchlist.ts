import type { Thread } from '../../agent/journal/entries.ts';

/** One round in this many also looks at threads that are at rest. */
const FULL_ROUND = 10;
/** A run that has not moved for this long counts as at rest. */
const LIVELY_MS = 30 * 60_000;
/** The thread that is showing is among the last few that were read. */
const RECENT = 3;

/** The threads that this page has read or written, as it last saw them, and when each is due another look. */
export class Watchlist {
  /** The latest comes last. */
  readonly #seen = new Map<string, { thread?: Thread; hasOpenRun: boolean }>();
  #round = 0;

  see(id: string, thread: Thread | undefined, hasOpenRun: boolean): void {
    this.#seen.delete(id);
    this.#seen.set(id, { thread, hasOpenRun });
  }

  has(id: string): boolean {
    return this.#seen.has(id);
  }

  /** Whether the page has seen the thread, and not as it is now. */
  isBehind(id: string, thread: Thread | undefined): boolean {
    return this.has(id) && this.#seen.get(id)!.thread?.revision !== thread?.revision;
  }

  /** Starts a round. A hidden page looks only at open runs. */
  nextRound(isForced: boolean): { due: string[]; isFull: boolean } {
    const isFull = isForced || ++this.#round % FULL_ROUND === 0;
    const isShowing = isFull && !globalThis.document?.hidden;
    const due = [...this.#seen].filter(([, { thread, hasOpenRun }], index) => {
      if (hasOpenRun) return isFull || Date.now() - thread!.updatedAt < LIVELY_MS;
      return isShowing && (thread || isForced) && index >= this.#seen.size - RECENT;
    });
    return { due: due.map(([id]) => id), isFull: isForced || isShowing || (isFull && due.length > 0) };
  }
}
