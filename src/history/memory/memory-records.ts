import type { ThreadData } from '../../agent/journal/entries.ts';
import type { DeviceRecords } from '../../agent/store.ts';
import { sliceOf, type Page } from '../search/search-index.ts';
import { searchThreads } from '../search/search.ts';
import { byRecency } from '../by-recency.ts';

export interface MemoryRecords extends DeviceRecords {
  holds(threadId: string): boolean;
}

/** Records that last as long as this object. Like a database, it keeps copies and hands out copies. */
export function memoryRecords(): MemoryRecords {
  const threads = new Map<string, ThreadData & { pages: Map<number, Page> }>();
  const grants = new Set<string>();

  const records: MemoryRecords = {
    holds: (id) => threads.has(id),
    threads: async () => Array.from(threads.values(), ({ thread }) => structuredClone(thread)).sort(byRecency),
    thread: async (id) => structuredClone(threads.get(id)?.thread),
    // Filtering drops the gaps of a thread that was only partly rescued from a failing database.
    entries: async (id, from, to) =>
      structuredClone(threads.get(id)?.entries.slice(Math.max(0, from), Math.max(0, to)).filter(Boolean) ?? []),

    async write(thread, entries) {
      const stored = threads.get(thread.id);
      if ((stored?.thread.revision ?? 0) !== thread.revision - 1) return false;
      const copy = structuredClone({ thread, entries });
      const next = { entries: stored?.entries ?? [], pages: stored?.pages ?? new Map(), thread: copy.thread };
      for (const entry of copy.entries) next.entries[entry.id] = entry;
      threads.set(thread.id, next);
      return true;
    },
    async insert(added) {
      const taken = added.find(({ thread }) => threads.has(thread.id));
      if (taken) throw new Error(`There is already a thread with the id "${taken.thread.id}".`);
      for (const data of structuredClone(added)) threads.set(data.thread.id, { ...data, pages: new Map() });
    },
    delete: async (id) => void threads.delete(id),
    clear: async () => threads.clear(),
    async search(query, limit) {
      const saved = [...threads.values()].flatMap(({ pages }) => [...pages.values()]);
      return searchThreads(query, limit, {
        ...records,
        slices: (shard) => [Promise.resolve(saved.map((page) => sliceOf(page, shard)))],
        savePages: async (pages) => pages.forEach((page) => threads.get(page.threadId)?.pages.set(page.from, page)),
      });
    },

    grants: async () => [...grants],
    setGrant: async (tool, granted) => void (granted ? grants.add(tool) : grants.delete(tool)),
    forget() {
      threads.clear();
      grants.clear();
    },
  };
  return records;
}
