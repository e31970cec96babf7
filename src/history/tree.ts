import type { Entry, Fact, ThreadData } from '../agent/entries.ts';

/** The branch in use, oldest first. */
export function pathOf({ thread, entries }: ThreadData): Entry[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const path: Entry[] = [];
  for (let entry = byId.get(thread.head!); entry; entry = byId.get(entry.parent!)) path.push(entry);
  return path.reverse();
}

/** The thread with the facts added after its head. */
export function append({ thread, entries }: ThreadData, facts: Fact[], at: number): ThreadData {
  let { head, size } = thread;
  const added = facts.map((fact): Entry => {
    const entry = { ...fact, id: size++, parent: head, at };
    head = entry.id;
    return entry;
  });
  return { thread: { ...thread, head, size }, entries: [...entries, ...added] };
}
