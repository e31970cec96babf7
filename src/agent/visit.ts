import { randomId } from '../common/random-id.ts';
import type { VisitRecords } from './adopt-records.ts';
import { loadExtras } from './load-extras.ts';
import { deferRecords, type Store } from './store.ts';

const VISIT_NOTE = 'visit';
/** After this long without writing, whoever is at the tab may be someone else. */
const VISIT_MS = 30 * 60_000;

/** What one tab has put in the anonymous history, and whoever signs in there next takes with them. */
interface Visit extends VisitRecords {
  at: number;
  notes: string[];
}

function readVisit({ tabs }: Store): Visit | undefined {
  const visit = JSON.parse(tabs.privateNotes.get(VISIT_NOTE) ?? 'null') as Visit | null;
  return visit && Math.abs(Date.now() - visit.at) < VISIT_MS ? visit : undefined;
}

export function hasVisit(anonymous: Store): boolean {
  return !!readVisit(anonymous);
}

/** The anonymous store, keeping account of what this tab adds to it. */
export function trackVisit(anonymous: Store): Store {
  const { records, tabs } = anonymous;
  function record(change: (visit: Visit) => void): void {
    const visit = readVisit(anonymous) ?? { threads: {}, grants: [], notes: [], at: 0 };
    change(visit);
    tabs.privateNotes.set(VISIT_NOTE, JSON.stringify({ ...visit, at: Date.now() }));
  }
  return {
    records: {
      ...records,
      async write(thread, entries) {
        if (entries.some(({ type }) => type === 'user')) {
          const isOlder = thread.revision > 1 && !(thread.id in (readVisit(anonymous)?.threads ?? {}));
          const before = isOlder && (await records.thread(thread.id));
          record(({ threads }) => (threads[thread.id] ??= before ? { ...before, id: randomId() } : null));
        }
        return records.write(thread, entries);
      },
      insert(added) {
        record(({ threads }) => added.forEach(({ thread }) => (threads[thread.id] = null)));
        return records.insert(added);
      },
      setGrant(tool, granted) {
        record(
          (visit) => (visit.grants = [...visit.grants.filter((other) => other !== tool), ...(granted ? [tool] : [])]),
        );
        return records.setGrant(tool, granted);
      },
    },
    tabs: {
      ...tabs,
      notes: {
        get: tabs.notes.get,
        set(key, value) {
          const isNew = value && key.startsWith('site:') && value !== tabs.notes.get(key);
          if (isNew) record((visit) => (visit.notes = [...new Set([...visit.notes, key])]));
          tabs.notes.set(key, value);
        },
      },
    },
  };
}

/**
 * Moves this visit from the anonymous store to a user's, and returns the user's store with its records waiting for
 * that. Notes move at once; threads once `settled` says that nothing more will be written to them.
 */
export function adoptVisit(
  anonymous: Store,
  user: Store,
  { bookmark, settled, onError }: { bookmark: string; settled?: Promise<unknown>; onError(error: unknown): void },
): Store {
  const visit = readVisit(anonymous);
  if (!visit) return user;
  const opensAdopted = (anonymous.tabs.notes.get(bookmark) ?? '') in visit.threads;
  for (const key of [...visit.notes, ...(opensAdopted ? [bookmark] : [])]) {
    const value = anonymous.tabs.notes.get(key);
    if (value) user.tabs.notes.set(key, value);
    anonymous.tabs.notes.set(key, undefined);
  }
  const moved = Promise.resolve(settled)
    .then(loadExtras)
    .then(({ adoptRecords }) => adoptRecords(anonymous, user, readVisit(anonymous) ?? visit))
    .then(() => anonymous.tabs.privateNotes.set(VISIT_NOTE, undefined))
    .catch(onError);
  const { records, tabs } = user;
  const erase: typeof records.erase = () => moved.then(records.erase);
  return { records: { ...records, ...deferRecords(() => moved.then(() => records)), erase }, tabs };
}
