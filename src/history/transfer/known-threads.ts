import type { Entry, Thread, ThreadData } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';

/** Entries in the order of writing, as a tree, so that many threads can be compared in one pass over each. */
type Beginnings = Map<string, Beginnings>;

/**
 * Leaves out the threads that are stored already, perhaps with more added since. Only threads with the same `origin`
 * are compared, so two chats that happen to read alike are both kept.
 */
export async function withoutKnown(
  records: Records,
  threads: ThreadData[],
  origin: (thread: Thread) => string,
): Promise<ThreadData[]> {
  const origins = new Set(threads.map(({ thread }) => origin(thread)));
  const stored: Beginnings = new Map();
  const keysOf = (thread: Thread, entries: Entry[]): string[] => [origin(thread), ...entries.map(contentOf)];
  for (const thread of await records.threads()) {
    if (!origins.has(origin(thread))) continue;
    let node = stored;
    for (const key of keysOf(thread, await records.entries(thread.id, 0, thread.size))) {
      node = node.get(key) ?? node.set(key, new Map()).get(key)!;
    }
  }
  if (!stored.size) return threads;
  return threads.filter(
    ({ thread, entries }) =>
      !keysOf(thread, entries).reduce<Beginnings | undefined>((node, key) => node?.get(key), stored),
  );
}

function contentOf(entry: Entry): string {
  return `${entry.parent} ${entry.type} ${'text' in entry ? entry.text : 'callId' in entry ? entry.callId : ''}`;
}
