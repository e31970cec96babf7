import type { Entry, Thread } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import { pause } from '../../common/abort.ts';
import { byRecency } from '../by-recency.ts';
import type { Copies } from './copies.ts';
import { latestOf, viewOf, type Copy, type SharedThread } from './copy.ts';
import { HistoryError } from './history-error.ts';
import type { Link } from './link.ts';
import { entriesOf } from './outbox.ts';

/** The end of a thread that comes with it: enough for a journal to open. */
const TAIL_SIZE = 120;
/** Whoever reads earlier entries goes on backwards, a page at a time. */
const READ_AHEAD = 500;
/** Opening a thread asks for it twice. */
const FRESH_MS = 250;

/** Reads an account's threads from the server, through the device's copies and with what waits to be sent. */
export class Mirror implements Pick<Records, 'threads' | 'thread' | 'entries'> {
  readonly #link: Link;
  readonly #copies: Copies;
  readonly #self: string;
  readonly #pulledAt = new Map<string, number>();

  constructor(link: Link, copies: Copies, self: string) {
    this.#link = link;
    this.#copies = copies;
    this.#self = self;
  }

  /** Without the server, the threads that the device has. */
  async threads(): Promise<Thread[]> {
    const before = await this.#copies.all();
    const listed = await this.#link.server.threads().catch(() => undefined);
    const threads = new Map(listed?.map((thread) => [thread.id, thread]));
    const outdated = before.filter(({ id, stored }) => listed && threads.get(id)?.revision !== stored?.revision);
    await Promise.all(outdated.map(({ id }) => this.pull(id)));
    for (const copy of await this.#copies.all()) threads.set(copy.id, viewOf(copy, this.#self));
    return [...threads.values()].sort(byRecency);
  }

  async thread(id: string): Promise<Thread | undefined> {
    const isFresh = performance.now() - (this.#pulledAt.get(id) ?? -Infinity) < FRESH_MS;
    if (!isFresh && !this.#link.isDown) await this.pull(id).catch(() => {});
    const copy = await this.#copies.get(id);
    return copy && viewOf(copy, this.#self);
  }

  /** Without the server, those of them that the device has. */
  async entries(id: string, start: number, to: number): Promise<Entry[]> {
    const from = Math.max(start, 0);
    const copy = await this.#copies.get(id);
    if (!copy) return this.#patiently(() => this.#link.server.entries(id, from, to));
    const end = Math.min(to, copy.stored?.size ?? 0);
    let stored = await this.#copies.entries(id, from, end);
    if (stored.length < end - from && !this.#link.isDown) {
      const fetched = await this.#fetch(copy, Math.max(0, Math.min(from, end - READ_AHEAD)), end).catch(() => stored);
      stored = fetched.filter((entry) => entry.id >= from);
    }
    return [...stored, ...entriesOf(copy.unsent).filter((entry) => from <= entry.id && entry.id < to)];
  }

  /** Brings a copy up to date. One with unsent writes is left to the outbox, which learns of changes by sending. */
  async pull(id: string): Promise<void> {
    const { server } = this.#link;
    const before = await this.#copies.get(id);
    if (before?.unsent.length) return;
    const known = before?.stored;
    const stored: SharedThread | undefined = await server.thread(id);
    const isSameThread = !!stored && !!known && stored.createdAt === known.createdAt && stored.size >= known.size;
    if (stored?.revision !== known?.revision || (known && !isSameThread)) {
      const from = stored ? Math.max(isSameThread ? known.size : 0, stored.size - TAIL_SIZE) : 0;
      const entries = stored && from < stored.size ? await server.entries(id, from, stored.size) : [];
      await this.#copies.update(id, (copy) => {
        if (copy?.revision !== before?.revision) return;
        if (!stored) return {};
        const revision = Math.max(stored.revision, (copy?.revision ?? 0) + 1);
        const rewrites = copy && !isSameThread ? (copy.rewrites ?? 0) + 1 : copy?.rewrites;
        return { copy: { id, stored, unsent: [], revision, rewrites }, entries, dropEntries: !isSameThread };
      });
    }
    if (stored) this.#pulledAt.set(id, performance.now());
  }

  /** Fetches a stretch of entries and keeps it. Those that are here already may have their original files, and stay. */
  async #fetch(copy: Copy, from: number, to: number): Promise<Entry[]> {
    const fetched = await this.#link.server.entries(copy.id, from, to);
    const here = new Map((await this.#copies.entries(copy.id, from, to)).map((entry) => [entry.id, entry]));
    const entries = fetched.filter(({ id }) => !here.has(id));
    await this.#copies.update(copy.id, (now) =>
      now && latestOf(now).createdAt === latestOf(copy).createdAt ? { copy: now, entries } : undefined,
    );
    return fetched.map((entry) => here.get(entry.id) ?? entry);
  }

  /** An export of many threads outruns the server's limit, and waits for it. */
  async #patiently<Result>(read: () => Promise<Result>): Promise<Result> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof HistoryError && error.retryAfterSeconds)) throw error;
      await pause(error.retryAfterSeconds * 1000);
      return read();
    }
  }
}
