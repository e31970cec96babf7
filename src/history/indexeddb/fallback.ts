import type { ThreadData } from '../../agent/journal/entries.ts';
import { ignore } from '../../common/ignore.ts';
import { byRecency } from '../by-recency.ts';
import type { Records } from '../../agent/journal/records.ts';
import { memoryRecords } from '../memory/memory-records.ts';
import { markUnsaved } from './unsaved-runs.ts';
import type { WebStorage } from '../web-storage.ts';

export interface Fallback extends Records {
  /** This page's marks on the stored threads that it has taken into memory. See unsaved-runs.ts. */
  marks: Map<string, string>;
  forget(): void;
}

/**
 * Memory laid over a database that has failed. A thread is read from the database for as long as that works, or else
 * from `recent`, and moves to memory with its first write. Only what the visitor deletes still reaches the database.
 */
export function createFallback(disk: Records, recent: Map<string, ThreadData>, shared: WebStorage): Fallback {
  const memory = memoryRecords();
  const { holds } = memory;
  /** The size of each stored thread when it moved to memory. */
  const storedSizes = new Map<string, number>();
  const marks = new Map<string, string>();

  async function moveToMemory(id: string): Promise<void> {
    const thread = await fallback.thread(id);
    if (!thread) return;
    const entries = await disk.entries(id, 0, thread.size).catch(() => recent.get(id)?.entries ?? []);
    if (holds(id)) return;
    storedSizes.set(id, thread.size);
    await memory.insert([{ thread, entries }]);
  }

  /** Skips a database that cannot be read, since the visitor has seen nothing from it that they could be deleting. */
  async function deleteFromDisk(deletion: () => Promise<void>): Promise<void> {
    if (await disk.grants().catch(ignore)) await deletion();
  }

  const fallback: Fallback = {
    marks,
    forget: memory.forget,

    async threads() {
      const stored = await disk.threads().catch(() => Array.from(recent.values(), ({ thread }) => thread));
      return [...(await memory.threads()), ...stored.filter(({ id }) => !holds(id))].sort(byRecency);
    },
    thread: (id) => (holds(id) ? memory.thread(id) : disk.thread(id).catch(() => recent.get(id)?.thread)),
    entries: (id, from, to) =>
      holds(id)
        ? memory.entries(id, from, to)
        : disk
            .entries(id, from, to)
            .catch(() => recent.get(id)?.entries.filter((e) => from <= e.id && e.id < to) ?? []),

    async write(thread, entries) {
      const { id } = thread;
      if (!holds(id)) await moveToMemory(id);
      if (storedSizes.has(id) && !marks.has(id)) {
        const mark = markUnsaved(shared, id, storedSizes.get(id)!);
        if (mark) marks.set(id, mark);
        else if (entries.some(({ type }) => type === 'start')) {
          throw new Error('Nothing more can be saved in this browser, so the action was not run. Start a new chat.');
        }
      }
      return memory.write(thread, entries);
    },
    insert: memory.insert,
    async delete(id) {
      await deleteFromDisk(() => disk.delete(id));
      await memory.delete(id);
    },
    async clear() {
      await deleteFromDisk(disk.clear);
      await memory.clear();
    },
    async search(query, limit) {
      const stored = await disk.search(query, limit + storedSizes.size).catch(() => []);
      return [...(await memory.search(query, limit)), ...stored.filter((hit) => !holds(hit.threadId))].slice(0, limit);
    },

    grants: async () => [...new Set([...(await disk.grants().catch(() => [])), ...(await memory.grants())])],
    async setGrant(tool, granted) {
      await memory.setGrant(tool, granted);
      if (!granted) await deleteFromDisk(() => disk.setGrant(tool, false));
    },
  };
  return fallback;
}
