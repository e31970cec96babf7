import type { ThreadData } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import type { DeviceRecords, RecordsListener, StorageProblem } from '../../agent/store.ts';
import { ignore } from '../../common/ignore.ts';
import { loadExtras } from '../load-extras.ts';
import { webStorage } from '../web-storage.ts';
import { databaseRecords } from './database-records.ts';
import { deleteDatabase, openDatabase, type Database } from './database.ts';
import type { Fallback } from './fallback.ts';

/** Indexing for search waits until a run has ended and no other has followed. */
const INDEX_DELAY_MS = 5000;
/** How many threads are remembered as last seen, to go on with if the database can no longer be read. */
const RECENT_THREADS = 4;

const PROBLEMS: Record<string, StorageProblem> = {
  QuotaExceededError: 'full',
  TimeoutError: 'blocked',
  VersionError: 'newer_version',
};

/** One user's records in IndexedDB. A lost connection is made again, and if the database fails they go on in memory. */
export function openBrowserRecords(prefix: string, listener: RecordsListener, retentionDays?: number): DeviceRecords {
  const shared = webStorage('localStorage', prefix);
  const disk = databaseRecords(connect);
  const recent = new Map<string, ThreadData>();
  let connection: Promise<Database> | undefined;
  let fallback: Fallback | undefined;
  let indexTimer: ReturnType<typeof setTimeout> | undefined;
  let pending = 0;
  let closed = false;
  /** Since a sign-out, nothing new has been stored. Reading must not bring back a database that bears the user's id. */
  let signedOut = false;

  function connect(): Promise<Database> {
    return (connection ??= openDatabase(prefix, () => (connection = undefined), !signedOut).then(async (database) => {
      if (retentionDays && (await (await loadExtras()).deleteExpired(database, retentionDays))) {
        listener.onChanged();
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
      return await operation(fallback ?? disk);
    } catch (error) {
      const { name } = error as Error;
      // Anything else is the caller's mistake, or a module that did not load.
      const isStorageFault = error instanceof DOMException && !/^(Data|Constraint)/.test(name);
      if (!isStorageFault) throw error;
      if (name === 'AbortError' && signedOut) {
        disconnect();
        return await operation((await loadExtras()).memoryRecords());
      }
      // Safari drops the connections of background tabs, and a new one usually works.
      if (!PROBLEMS[name] && !isRetry) {
        disconnect();
        return await use(operation, true);
      }
      const { createFallback } = await loadExtras();
      if (!fallback) listener.onProblem(PROBLEMS[name] ?? 'unavailable');
      return await operation((fallback ??= createFallback(disk, recent, shared)));
    } finally {
      if (!--pending && closed) disconnect();
    }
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

  const records: DeviceRecords = {
    threads: () => use((source) => source.threads()),
    async thread(id) {
      const thread = await use((source) => source.thread(id));
      if (thread) remember(id, { thread });
      else recent.delete(id);
      return thread;
    },
    async entries(id, from, to) {
      const entries = await use((source) => source.entries(id, from, to));
      remember(id, { entries });
      return entries;
    },
    async write(thread, entries) {
      if (thread.revision === 1) signedOut = false;
      if (!(await use((source) => source.write(thread, entries)))) return false;
      remember(thread.id, { thread, entries });
      clearTimeout(indexTimer);
      if (!closed && entries.at(-1)?.type === 'stop') {
        indexTimer = setTimeout(() => disk.updateIndex().catch(ignore), INDEX_DELAY_MS);
      }
      return true;
    },
    insert(threads) {
      signedOut = false;
      return use((source) => source.insert(threads));
    },
    delete(id) {
      recent.delete(id);
      return use((source) => source.delete(id));
    },
    clear() {
      recent.clear();
      return use((source) => source.clear());
    },
    search: (query, limit) => use((source) => source.search(query, limit)),
    grants: () => use((source) => source.grants()),
    setGrant: (tool, granted) => use((source) => source.setGrant(tool, granted)),

    async mayResume(threadId) {
      const mark = shared.get(`unsaved:${threadId}`);
      if (!mark || mark === fallback?.marks.get(threadId)) return true;
      return !(await (await loadExtras()).closeUnsavedRun(records, threadId, mark));
    },
    forget() {
      signedOut = true;
      clearTimeout(indexTimer);
      recent.clear();
      fallback?.forget();
    },
    erase() {
      shared.clear();
      return deleteDatabase(prefix);
    },
    close() {
      closed = true;
      clearTimeout(indexTimer);
      if (!pending) disconnect();
    },
  };
  return records;
}
