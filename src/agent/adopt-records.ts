import type { Thread } from './journal/entries.ts';
import type { Store } from './store.ts';

/** What a visit has put in the anonymous records. */
export interface VisitRecords {
  /** By id. For an older thread that was added to, the value is how it stood before, under an id of its own. */
  threads: Record<string, Thread | null>;
  grants: string[];
}

/** Copies before it deletes, and skips what is there, so that the next page can finish a move that was cut short. */
export async function adoptRecords(anonymous: Store, user: Store, { threads, grants }: VisitRecords): Promise<void> {
  for (const [id, before] of Object.entries(threads)) {
    const thread = await anonymous.records.thread(id);
    if (!thread) continue;
    const entries = await anonymous.records.entries(id, 0, thread.size);
    if (!(await user.records.thread(id))) await user.records.insert([{ thread, entries }]);
    if (before && !(await anonymous.records.thread(before.id))) {
      await anonymous.records.insert([{ thread: before, entries: entries.slice(0, before.size) }]);
    }
    await anonymous.records.delete(id);
  }
  for (const tool of grants) {
    await user.records.setGrant(tool, true);
    await anonymous.records.setGrant(tool, false);
  }
  for (const { tabs } of [anonymous, user]) tabs.tell({ type: 'thread' });
}
