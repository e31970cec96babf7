import type { ThreadData } from '../../agent/journal/entries.ts';
import type { StorageProblem, Store, StoreEvent } from '../../agent/store.ts';
import { ignore, scopeOf } from '../storage-prefix.ts';
import { openDatabase, type Database } from './database.ts';
import type { Fallback } from './fallback.ts';
import { openNotes } from '../tabs/notes.ts';
import { databaseRecords, type Records } from './database-records.ts';
import { eraseSaved } from '../sign-out.ts';
import { joinTabs } from '../tabs/browser-tabs.ts';
import { webStorage } from '../web-storage.ts';

/** Indexing for search waits until a run has ended and no other has followed. */
const INDEX_DELAY_MS = 5000;
/** How many threads are remembered as last seen, to go on with if the database can no longer be read. */
const RECENT_THREADS = 4;

const PROBLEMS: Record<string, StorageProblem> = {
  QuotaExceededError: 'full',
  TimeoutError: 'blocked',
  VersionError: 'newer_version',
};

export interface BrowserStoreOptions {
  user: string;
  retentionDays?: number;
}

/** One user's history in IndexedDB, shared with their other tabs. If the database fails, it goes on in memory. */
export function openBrowserStore({ user, retentionDays }: BrowserStoreOptions): Store {
  if (retentionDays !== undefined && !(retentionDays > 0)) throw new RangeError('retentionDays must be more than 0.');
  const scope = scopeOf(user);
  const shared = webStorage('localStorage', scope);
  const notes = openNotes(scope, shared);
  const tabs = joinTabs(scope, emit, () => emit({ type: notes.dropIfSignedOut() ? 'sign-out' : 'thread' }));
  const disk = databaseRecords(connect);
  const listeners = new Set<(event: StoreEvent) => void>();
  const recent = new Map<string, ThreadData>();
  let connection: Promise<Database> | undefined;
  let fallback: Promise<Fallback> | undefined;
  let indexTimer: ReturnType<typeof setTimeout> | undefined;
  let pending = 0;
  let closed = false;

  function emit(event: StoreEvent): void {
    if (event.type === 'sign-out') forget();
    for (const listener of listeners) listener(event);
  }

  function forget(): void {
    clearTimeout(indexTimer);
    notes.drop();
    recent.clear();
    fallback?.then((memory) => memory.forget());
  }

  function connect(): Promise<Database> {
    return (connection ??= openDatabase(scope, () => (connection = undefined)).then(async (database) => {
      if (retentionDays && (await (await import('./upkeep.ts')).deleteExpired(database, retentionDays))) {
        tabs.tell({ type: 'thread' });
      }
      return database;
    }));
  }

  function disconnect(): void {
    connection?.then((database) => database.close(), ignore);
    connection = undefined;
  }

  async function use<Result>(operation: (records: Records) => Promise<Result>, isRetry = false): Promise<Result> {
    pending++;
    try {
      return await operation(fallback ? await fallback : disk);
    } catch (error) {
      const { name } = error as Error;
      // Anything else is the caller's mistake, or a module that did not load.
      const isStorageFault = error instanceof DOMException && !/^(Data|Constraint)/.test(name);
      if (!isStorageFault) throw error;
      // Safari drops the connections of background tabs, and a new one usually works.
      if (!PROBLEMS[name] && !isRetry) {
        disconnect();
        return await use(operation, true);
      }
      fallback ??= import('./fallback.ts').then(({ createFallback }) => {
        emit({ type: 'problem', problem: PROBLEMS[name] ?? 'unavailable' });
        return createFallback(disk, recent, shared);
      });
      return await operation(await fallback);
    } finally {
      if (!--pending && closed) disconnect();
    }
  }

  async function change(operation: (records: Records) => Promise<void>, threadId?: string): Promise<void> {
    await use(operation);
    tabs.tell({ type: 'thread', threadId });
  }

  function remember(id: string, { thread, entries = [] }: Partial<ThreadData>): void {
    const known = recent.get(id) ?? (thread && { thread, entries: [] });
    if (!known) return;
    known.thread = thread ?? known.thread;
    for (const entry of entries) known.entries[entry.id] = entry;
    recent.delete(id);
    recent.set(id, known);
    if (recent.size > RECENT_THREADS) recent.delete(recent.keys().next().value!);
  }

  const store: Store = {
    threads: () => use((records) => records.threads()),
    async thread(id) {
      const thread = await use((records) => records.thread(id));
      if (thread) remember(id, { thread });
      else recent.delete(id);
      return thread;
    },
    async entries(id, from, to) {
      const entries = await use((records) => records.entries(id, from, to));
      remember(id, { entries });
      return entries;
    },
    async write(thread, entries) {
      if (!(await use((records) => records.write(thread, entries)))) return false;
      remember(thread.id, { thread, entries });
      tabs.tell({ type: 'thread', threadId: thread.id });
      clearTimeout(indexTimer);
      if (!closed && entries.at(-1)?.type === 'stop') {
        indexTimer = setTimeout(() => disk.updateIndex().catch(ignore), INDEX_DELAY_MS);
      }
      return true;
    },
    insert: (threads) => change((records) => records.insert(threads)),
    delete(id) {
      recent.delete(id);
      return change((records) => records.delete(id), id);
    },
    clear() {
      recent.clear();
      return change((records) => records.clear());
    },
    async signOut() {
      forget();
      const erased = eraseSaved(scope);
      tabs.tell({ type: 'sign-out' });
      await erased;
      // Another tab may have read its thread again before the deletion.
      tabs.tell({ type: 'thread' });
    },
    search: (query, limit) => use((records) => records.search(query, limit)),
    grants: () => use((records) => records.grants()),
    setGrant: (tool, granted) => use((records) => records.setGrant(tool, granted)),
    note: notes.note,
    setNote: notes.setNote,

    drive: (threadId, options, work) =>
      tabs.drive(threadId, options, async (signal) => {
        const mark = shared.get(`unsaved:${threadId}`);
        if (mark && mark !== (await fallback)?.marks.get(threadId)) {
          const wasOpen = await (await import('./unsaved-runs.ts')).closeUnsavedRun(store, threadId, mark);
          if (wasOpen) return emit({ type: 'thread', threadId });
        }
        await work(signal);
      }),
    shareDraft: tabs.shareDraft,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close() {
      closed = true;
      clearTimeout(indexTimer);
      listeners.clear();
      tabs.close();
      if (!pending) disconnect();
    },
  };
  return store;
}
