import type { Entry, Fact, Thread } from './entries.ts';
import { opensRun, readRun, type Run } from './run.ts';
import { newRunId } from './run-ids.ts';
import type { Records } from './records.ts';
import { chain } from './lineage.ts';

const PAGE_SIZE = 60;
const OFF_PATH_PAGE_SIZE = 500;

export interface Change {
  facts?: Fact[];
  /** Start a branch in this entry's place, rather than add to the head. */
  replacing?: Entry;
  /** Move the head here first. */
  from?: number;
  thread?: Partial<Pick<Thread, 'title' | 'queue' | 'ratings' | 'followUps' | 'elsewhere'>>;
}

/**
 * One thread's branch in use, kept in step with the records. Only the end of a long thread is loaded.
 * Reads and writes take turns, in the order they were asked for.
 */
export class Journal {
  thread: Thread;
  /** Oldest first. It starts where a run opens, so a call is never loaded without its result. */
  path: readonly Entry[] = [];
  /** What was written on other branches since the entry that `path` follows, oldest first. */
  offPath: readonly Entry[] = [];
  run: Run | undefined;
  readonly #records: Records;
  readonly #onChange: (written?: Entry[]) => void;
  #turn: Promise<unknown> = Promise.resolve();

  /** `onChange` gets the entries of a write that this journal made, and nothing for a change made elsewhere. */
  constructor(records: Records, threadId: string, onChange: (written?: Entry[]) => void) {
    this.#records = records;
    this.#onChange = onChange;
    this.thread = emptyThread(threadId);
  }

  get hasEarlier(): boolean {
    return this.path[0]?.parent != null;
  }

  refresh(): Promise<void> {
    return this.#inTurn(() => this.#read());
  }

  /**
   * Stores the change that `plan` returns, if any, and resolves to whether it did. When another tab has written first,
   * `plan` is asked again about the new state. That is what makes a claim exclusive without a lock.
   */
  update(plan: () => Change | undefined | Promise<Change | undefined>): Promise<boolean> {
    return this.#inTurn(async () => {
      for (let change = await plan(); change; change = await plan()) {
        const { thread, entries } = applyChange(this.thread, change);
        if (await this.#records.write(thread, entries)) {
          const base = await this.pathTo(entries[0] ? entries[0].parent : thread.head);
          await this.#adopt(thread, [...base, ...entries], entries);
          return true;
        }
        const { revision } = this.thread;
        await this.#read();
        if (this.thread.revision === revision) throw new Error('The history refused a write.');
      }
      return false;
    });
  }

  /** Loads earlier entries, a page at a time, until there are enough or no more. */
  extend(enough: (path: readonly Entry[]) => boolean): Promise<void> {
    return this.#inTurn(async () => {
      while (this.hasEarlier && !enough(this.path)) {
        const earlier = await this.pathTo(this.path[0]!.parent);
        if (!earlier.length) return;
        const path = [...earlier, ...this.path];
        [this.offPath, this.path] = [await this.#readOffPath(this.thread, path), path];
      }
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  async #read(): Promise<void> {
    const thread = (await this.#records.thread(this.thread.id)) ?? emptyThread(this.thread.id);
    const isSame = this.#sharesIdsWith(thread);
    if (isSame && thread.revision === this.thread.revision) return;
    await this.#adopt(thread, await this.pathTo(thread.head, isSame ? this.path : []));
  }

  /** If not, what is loaded is of no use for reading that version. It stays until then, so that it always fits `run`. */
  #sharesIdsWith({ createdAt, rewrites }: Thread): boolean {
    return createdAt === this.thread.createdAt && rewrites === this.thread.rewrites;
  }

  async #adopt(thread: Thread, path: readonly Entry[], written?: Entry[]): Promise<void> {
    this.offPath = await this.#readOffPath(thread, path);
    this.thread = thread;
    this.path = path;
    this.run = readRun(path);
    this.#onChange(written);
  }

  /** Ids count up without gaps, so each id that the path skips is another branch's. Only new ones are read. */
  async #readOffPath(thread: Thread, path: readonly Entry[]): Promise<Entry[]> {
    const { id: threadId, size, forks } = thread;
    if (!forks.length) return [];
    const onPath = new Set(path.map(({ id }) => id));
    const loaded = this.#sharesIdsWith(thread) ? [...this.offPath, ...this.path] : [];
    const known = new Map(loaded.map((entry) => [entry.id, entry]));
    const found: Entry[] = [];
    for (let id = (path[0]?.parent ?? -1) + 1; id < size; id++) {
      if (onPath.has(id)) continue;
      if (!known.has(id)) {
        for (const entry of await this.#records.entries(threadId, id, id + OFF_PATH_PAGE_SIZE))
          known.set(entry.id, entry);
      }
      // As in `pathTo`, the thread has been deleted.
      if (!known.has(id)) break;
      found.push(known.get(id)!);
    }
    return found;
  }

  /** Walks up from an entry until it meets the loaded path, or has a page that starts where a run opens. */
  async pathTo(last: number | null, loaded = this.path): Promise<Entry[]> {
    const found: Entry[] = [];
    let page: Entry[] = [];
    for (let id = last; id !== null;) {
      const known = loaded.findLastIndex((entry) => entry.id === id);
      if (known >= 0) return [...loaded.slice(0, known + 1), ...found.reverse()];
      if (!page[0] || id < page[0].id) {
        page = await this.#records.entries(this.thread.id, Math.max(0, id + 1 - PAGE_SIZE), id + 1);
      }
      const entry: Entry | undefined = page.find((candidate) => candidate.id === id);
      // Another tab deleted the thread between two reads. Its news of that will refresh this journal.
      if (!entry) return [];
      found.push(entry);
      id = found.length >= PAGE_SIZE / 2 && opensRun(entry) ? null : entry.parent;
    }
    return found.reverse();
  }
}

export function emptyThread(id: string): Thread {
  return { id, title: '', createdAt: 0, updatedAt: 0, revision: 0, size: 0, head: null, forks: [], queue: [] };
}

function applyChange(before: Thread, change: Change): { thread: Thread; entries: Entry[] } {
  const at = Date.now();
  const { facts = [], replacing, from: head = before.head, thread } = change;
  const { size } = before;
  const parent = replacing ? replacing.parent : head;
  const named = facts.map((fact) => (opensRun(fact) ? { ...fact, runId: newRunId() } : fact));
  const entries = chain(named, { id: size, parent, at });
  let { forks } = before;
  if (replacing) {
    const fork = forks.find((ids) => ids.includes(replacing.id)) ?? [replacing.id];
    forks = [...forks.filter((other) => other !== fork), [...fork, size]];
  }
  return {
    entries,
    thread: {
      ...before,
      createdAt: before.createdAt || at,
      updatedAt: facts.length ? Math.max(at, before.updatedAt) : before.updatedAt,
      revision: before.revision + 1,
      size: size + facts.length,
      head: entries.at(-1)?.id ?? head,
      forks,
      ...(before.elsewhere && { elsewhere: !entries.some((entry) => entry.type === 'stop' || opensRun(entry)) }),
      ...thread,
    },
  };
}
