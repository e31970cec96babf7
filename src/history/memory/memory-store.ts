import { whenAborted } from '../../common/abort.ts';
import type { ThreadData } from '../../agent/journal/entries.ts';
import type { Store, StoreEvent } from '../../agent/store.ts';
import { byRecency } from '../storage-prefix.ts';
import type { Page } from '../search/search-index.ts';

/** One user's history. Stores that share it behave like tabs. */
export interface Memory {
  threads: Map<string, ThreadData & { pages: Map<number, Page> }>;
  grants: Set<string>;
  notes: Map<string, string | undefined>;
  /** For each thread that is being driven, when that will end. */
  drivers: Map<string, Promise<unknown>>;
  subscriptions: Set<{ store: Store; listener: (event: StoreEvent) => void }>;
}

export function createMemory(): Memory {
  return { threads: new Map(), grants: new Set(), notes: new Map(), drivers: new Map(), subscriptions: new Set() };
}

/** A store that lasts as long as its memory. Like a database, it keeps copies and hands out copies. */
export function createMemoryStore(memory: Memory = createMemory()): Store {
  const { threads, grants, notes, drivers, subscriptions } = memory;

  function tellOthers(event: StoreEvent): void {
    for (const other of subscriptions) if (other.store !== store) queueMicrotask(() => other.listener(event));
  }

  const store: Store = {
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
      tellOthers({ type: 'thread', threadId: thread.id });
      return true;
    },
    async insert(added) {
      const taken = added.find(({ thread }) => threads.has(thread.id));
      if (taken) throw new Error(`There is already a thread with the id "${taken.thread.id}".`);
      for (const data of structuredClone(added)) threads.set(data.thread.id, { ...data, pages: new Map() });
      tellOthers({ type: 'thread' });
    },
    async delete(id) {
      threads.delete(id);
      tellOthers({ type: 'thread', threadId: id });
    },
    async clear() {
      threads.clear();
      tellOthers({ type: 'thread' });
    },
    async signOut() {
      for (const part of [threads, grants, notes]) part.clear();
      tellOthers({ type: 'sign-out' });
    },
    async search(query, limit) {
      const [{ searchThreads }, { sliceOf }] = await Promise.all([
        import('../search/search.ts'),
        import('../search/search-index.ts'),
      ]);
      const saved = [...threads.values()].flatMap(({ pages }) => [...pages.values()]);
      return searchThreads(query, limit, {
        ...store,
        slices: (shard) => [Promise.resolve(saved.map((page) => sliceOf(page, shard)))],
        savePages: async (pages) => pages.forEach((page) => threads.get(page.threadId)?.pages.set(page.from, page)),
      });
    },

    grants: async () => [...grants],
    setGrant: async (tool, granted) => void (granted ? grants.add(tool) : grants.delete(tool)),
    note: (key) => notes.get(key),
    setNote: (key, value) => void notes.set(key, value),

    async drive(threadId, { signal }, work) {
      while (drivers.has(threadId) && !signal.aborted) await Promise.race([drivers.get(threadId), whenAborted(signal)]);
      if (signal.aborted) return;
      const working = Promise.resolve(signal)
        .then(work)
        .finally(() => drivers.delete(threadId));
      drivers.set(threadId, Promise.allSettled([working]));
      await working;
    },
    shareDraft: (threadId, draft) => tellOthers({ type: 'draft', threadId, draft }),
    subscribe(listener) {
      const subscription = { store, listener };
      subscriptions.add(subscription);
      return () => void subscriptions.delete(subscription);
    },
    close() {
      for (const subscription of subscriptions) if (subscription.store === store) subscriptions.delete(subscription);
    },
  };
  return store;
}
