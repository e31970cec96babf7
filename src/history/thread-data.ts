import type { Entry, Fact, ThreadData } from '../agent/journal/entries.ts';
import { chain } from '../agent/journal/lineage.ts';

/** The branch in use, oldest first. */
export function pathOf({ thread, entries }: ThreadData): Entry[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const path: Entry[] = [];
  for (let entry = byId.get(thread.head!); entry; entry = byId.get(entry.parent!)) path.push(entry);
  return path.reverse();
}

/** The thread with the facts added after its head. */
export function append({ thread, entries }: ThreadData, facts: Fact[], at: number): ThreadData {
  const added = chain(facts, { id: thread.size, parent: thread.head, at });
  return {
    thread: { ...thread, head: added.at(-1)?.id ?? thread.head, size: thread.size + added.length },
    entries: [...entries, ...added],
  };
}
