import type { Entry } from '../../agent/journal/entries.ts';
import { emptyThread, Journal } from '../../agent/journal/journal.ts';
import type { Records } from '../../agent/journal/records.ts';
import { ignore } from '../../common/ignore.ts';
import { randomId } from '../../common/random-id.ts';
import type { Copies, CopyChange } from './copies.ts';
import { forServer, isClaim, type Copy, type SharedThread, type Write } from './copy.ts';
import { HistoryError } from './history-error.ts';
import { merge, salvage, type Divergence } from './merge.ts';

export interface OutboxParts {
  server: Records;
  copies: Copies;
  /** This device's id. */
  self: string;
  /** The copy has taken in what another device wrote. */
  onMerged(threadId: string): void;
}

/**
 * Sends the writes that wait in a device's copies. Any tab may send any of them, any number of times: the server takes
 * a revision once, and a write's stamp tells whether it was ours.
 */
export class Outbox {
  readonly #parts: OutboxParts;
  /** The latest work on each thread, which the next waits for. */
  readonly #turns = new Map<string, Promise<unknown>>();
  /** The stamps of the writes whose callers wait to hear what became of them. */
  readonly #awaited = new Set<string>();

  constructor(parts: OutboxParts) {
    this.#parts = parts;
  }

  /** Resolves once nothing of the thread waits. */
  send(id: string): Promise<void> {
    return this.inTurn(id, async () => {
      while (await this.#sendOnce(id));
    });
  }

  /** Resolves to whether the server has stored this write. If not, it has been withdrawn and is never sent again. */
  confirm(id: string, stamp: string): Promise<boolean> {
    const { copies } = this.#parts;
    this.#awaited.add(stamp);
    const confirmed = this.inTurn(id, async () => {
      for (;;) {
        const copy = await copies.get(id);
        if (!copy?.unsent.some((write) => write.stamp === stamp)) return isStamped(copy?.stored, stamp);
        await this.#sendOnce(id);
      }
    });
    return confirmed.finally(() => this.#awaited.delete(stamp));
  }

  /**
   * Takes back a claim that could not be confirmed, unless something has been written after it. Its stamp stays, on a
   * write that changes nothing: the claim may have arrived, and with it all the writes before.
   */
  async withdraw(id: string, stamp: string): Promise<void> {
    await this.#parts.copies.update(id, (copy) => {
      if (copy?.unsent.at(-1)?.stamp !== stamp) return;
      const earlier = copy.unsent.slice(0, -1);
      const thread = earlier.at(-1)?.thread ?? copy.stored;
      return thread ? { copy: { ...rewritten(copy), unsent: [...earlier, { stamp, thread, entries: [] }] } } : {};
    });
  }

  /** Runs `work` while this page sends nothing of the thread. */
  inTurn<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    const done = Promise.resolve(this.#turns.get(id)).then(work);
    const turn: Promise<unknown> = done
      .catch(ignore)
      .then(() => this.#turns.get(id) === turn && this.#turns.delete(id));
    this.#turns.set(id, turn);
    return done;
  }

  /** Resolves to whether anything was waiting. */
  async #sendOnce(id: string): Promise<boolean> {
    const copy = await this.#parts.copies.get(id);
    if (!copy?.unsent.length) return false;
    const isStored = await this.#push(copy, copy.unsent).catch((error) => {
      if (!(error instanceof HistoryError && error.code === 'too_large' && copy.unsent.length > 1)) throw error;
      return this.#push(copy, copy.unsent.slice(0, 1));
    });
    if (!isStored) await this.#reconcile(copy);
    return true;
  }

  async #push({ id, stored }: Copy, writes: Write[]): Promise<boolean> {
    const { server, copies, self } = this.#parts;
    const last = writes.at(-1)!;
    const stamps = { ...stored?.stamps, [self]: last.stamp };
    const next: SharedThread = { ...last.thread, revision: (stored?.revision ?? 0) + 1, stamps };
    const { thread, entries } = forServer({ thread: next, entries: entriesOf(writes) });
    if (!(await server.write(thread, entries))) return false;
    await copies.update(id, (copy) => {
      const count = countArrived(copy?.unsent ?? [], thread);
      if (!copy || !count) return;
      const entries = entriesOf(copy.unsent.slice(0, count));
      return { copy: { ...copy, stored: thread, unsent: copy.unsent.slice(count) }, entries };
    });
    return true;
  }

  /** The server is not where `before` had it. Reads what it has, and puts whatever still waits after that. */
  async #reconcile(before: Copy): Promise<void> {
    const { server, copies, onMerged } = this.#parts;
    const { id, stored } = before;
    const theirs = new Journal(server, id, ignore);
    await theirs.refresh();
    await theirs.extend((path) => path[0]!.id <= (stored?.size ?? 0));
    if (theirs.thread.revision === (stored?.revision ?? 0)) throw new Error('The history refused a write.');
    // If another tab has been quicker, this reading may be the older one.
    const plan = (copy?: Copy): CopyChange | undefined =>
      copy && copy.stored?.revision === stored?.revision ? rebase(copy, theirs, this.#awaited) : undefined;
    if (await copies.update(id, plan)) onMerged(id);
  }
}

function rebase(copy: Copy, theirs: Divergence['theirs'], awaited: Set<string>): CopyChange {
  const stored = theirs.thread.revision ? theirs.thread : undefined;
  const arrived = copy.unsent.slice(0, countArrived(copy.unsent, stored));
  const base = arrived.at(-1)?.thread ?? copy.stored ?? emptyThread(copy.id);
  const waiting = copy.unsent.slice(arrived.length);
  // A caller who waits plans again. A claim holds only for the state that it was made in, even if nobody waits.
  const last = waiting.at(-1);
  if (last && (awaited.has(last.stamp) || isClaim(last))) waiting.pop();

  const isSameThread = !!stored && stored.createdAt === base.createdAt && stored.size >= base.size;
  const ours = waiting.length ? { thread: waiting.at(-1)!.thread, entries: entriesOf(waiting) } : undefined;
  const merged = ours && (isSameThread ? merge : salvage)({ base, ours, theirs });
  if (!stored && !merged) return {};
  const known = isSameThread ? base.size : 0;
  return {
    copy: { ...rewritten(copy), stored, unsent: merged ? [{ stamp: randomId(), ...merged }] : [] },
    entries: [...entriesOf(arrived), ...theirs.path.filter(({ id }) => id >= known)],
    dropEntries: !isSameThread,
  };
}

function rewritten(copy: Copy): Copy {
  return { ...copy, revision: copy.revision + 1, rewrites: (copy.rewrites ?? 0) + 1 };
}

/** How many of the writes the server's thread holds. Each was sent with all those before it. */
function countArrived(writes: Write[], stored: SharedThread | undefined): number {
  return writes.findLastIndex(({ stamp }) => isStamped(stored, stamp)) + 1;
}

function isStamped(stored: SharedThread | undefined, stamp: string): boolean {
  return Object.values(stored?.stamps ?? {}).includes(stamp);
}

export function entriesOf(writes: Write[]): Entry[] {
  return writes.flatMap(({ entries }) => entries);
}
