import type { Fact } from '../../agent/journal/entries.ts';
import { randomId } from '../../common/random-id.ts';
import { readRun, openCalls } from '../../agent/journal/run.ts';
import type { Records } from '../../agent/journal/records.ts';
import { append, pathOf } from '../thread-data.ts';
import type { WebStorage } from '../web-storage.ts';

const UNKNOWN = 'Storage failed while this call was open, so it may have taken effect. Check before trying it again.';
const GAP = 'What came next could not be saved. Tools may have run since, so check before repeating an action.';

/**
 * Records, outside the database, that a thread went on in memory from this size. Without it, a reload or another tab
 * would resume the stored run and repeat whatever was done since. Returns the mark, if it could be saved.
 *
 * A page may resume the run only while the saved mark is the one that it made. When a second page goes on in memory,
 * neither knows what the other did, so the saved mark is replaced by one that matches neither.
 */
export function markUnsaved(shared: WebStorage, threadId: string, size: number): string | undefined {
  const key = `unsaved:${threadId}`;
  const own = `${size} ${randomId()}`;
  const earlier = shared.get(key);
  return shared.set(key, earlier ? String(Math.max(size, parseInt(earlier))) : own) ? own : undefined;
}

/** Closes the thread's run if it began before the mark, and resolves to whether it did. */
export async function closeUnsavedRun(records: Records, threadId: string, mark: string): Promise<boolean> {
  const thread = await records.thread(threadId);
  if (!thread) return false;
  const data = { thread, entries: await records.entries(threadId, 0, thread.size) };
  const run = readRun(pathOf(data));
  if (!run || run.stop || run.id >= parseInt(mark)) return false;
  const results = openCalls(run).map(({ call }): Fact => ({
    type: 'result',
    callId: call.id,
    error: 'outcome_unknown',
    content: UNKNOWN,
  }));
  const closed = append(
    data,
    [...results, { type: 'notice', kind: 'reminder', text: GAP }, { type: 'stop', status: 'stopped' }],
    Date.now(),
  );
  await records.write(
    { ...closed.thread, revision: thread.revision + 1, queue: [] },
    closed.entries.slice(data.entries.length),
  );
  return true;
}
