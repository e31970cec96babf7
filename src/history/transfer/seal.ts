import type { Entry, ThreadData } from '../../agent/journal/entries.ts';
import { randomId } from '../../common/random-id.ts';
import { closingFacts, readRun, openCalls } from '../../agent/journal/run.ts';

type Imported = Pick<ThreadData['thread'], 'title' | 'createdAt' | 'updatedAt' | 'head' | 'ratings'> & {
  entries: Entry[];
};

/**
 * Makes a new thread of imported entries, or calls `refuse` if they are not a sound journal. The run at the end of
 * every branch is closed, not only the one in use, so that nothing executes whichever branch is opened.
 */
export function sealThread({ entries, head, ...details }: Imported, refuse: (cause: string) => never): ThreadData {
  const children = new Map<number | null, number[]>();
  /** For each entry, as much of its path as says whether the run is closed and which calls are open. */
  const tails: Entry[][] = [];
  for (const [index, entry] of entries.entries()) {
    const { id, parent } = entry;
    if (id !== index) refuse(`entry ${index} has the id ${id}`);
    if (parent !== null && parent >= id) refuse(`entry ${id} has the parent ${parent}, which does not come before it`);
    if (entry.type === 'summary' && entry.keepFrom > id) refuse(`entry ${id} sums up entries that come after it`);
    tails.push(extendTail(tails[parent ?? -1] ?? [], entry, refuse));
    if (!children.get(parent)?.push(id)) children.set(parent, [id]);
  }
  if (head === null ? entries.length : head >= entries.length) refuse(`its head, ${head}, is not one of its entries`);

  const sealed = [...entries];
  let sealedHead = head;
  for (const { id, at } of entries) {
    if (children.has(id) && id !== head) continue;
    const last = tails[id]!.at(-1);
    const status = last?.type === 'turn' && !last.calls.length ? 'done' : 'stopped';
    let parent = id;
    for (const fact of closingFacts(tails[id]!, { status })) {
      children.get(parent)?.push(sealed.length);
      parent = sealed.push({ ...fact, id: sealed.length, parent, at }) - 1;
    }
    if (id === head) sealedHead = parent;
  }
  const forks = [...children.values()].filter((ids) => ids.length > 1);
  return {
    thread: { ...details, id: randomId(), revision: 1, size: sealed.length, head: sealedHead, forks, queue: [] },
    entries: sealed,
  };
}

function extendTail(tail: Entry[], entry: Entry, refuse: (cause: string) => never): Entry[] {
  const open = openCalls(readRun(tail));
  switch (entry.type) {
    case 'user':
    case 'continue':
    case 'turn':
    case 'stop':
      if (open[0]) refuse(`entry ${entry.id} follows a call to "${open[0].call.name}" that has no result`);
      return [entry];
    case 'start':
    case 'result': {
      const record = open.find(({ call }) => call.id === entry.callId);
      if (!record) refuse(`entry ${entry.id} is the ${entry.type} of a call that is not open`);
      return entry.type === 'start' && record.started ? tail : [...tail, entry];
    }
    default:
      return tail.length ? tail : [entry];
  }
}
