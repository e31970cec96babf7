import type { Thread, ThreadData } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import { readRun } from '../../agent/journal/run.ts';
import { pathOf } from '../thread-data.ts';
import { forServer, type SharedThread } from './copy.ts';

/** Small threads travel together, up to this many characters. */
const BATCH_LENGTH = 1_000_000;

/**
 * Moves threads from this browser's own history to an account. Each keeps its id and is deleted here only once the
 * account has it, so a move that was cut short, or that two tabs make at once, ends with one of each.
 */
export async function moveThreads(local: Records, threads: Thread[], account: Records, self: string): Promise<void> {
  let batch: ThreadData[] = [];
  let length = 0;
  for (const [index, thread] of threads.entries()) {
    const entries = await local.entries(thread.id, 0, thread.size);
    const run = readRun(pathOf({ thread, entries }));
    const shared: SharedThread = { ...thread, device: run && !run.stop ? self : undefined };
    const data = forServer({ thread: shared, entries });
    // Another tab may have moved it since it was listed.
    if (entries.length === thread.size) batch.push(data);
    length += JSON.stringify(data).length;
    if (length < BATCH_LENGTH && index < threads.length - 1) continue;
    await insertMissing(account, batch);
    for (const moved of batch) await local.delete(moved.thread.id);
    [batch, length] = [[], 0];
  }
}

async function insertMissing(account: Records, threads: ThreadData[]): Promise<void> {
  try {
    await account.insert(threads);
  } catch (error) {
    if (threads.length > 1) {
      for (const data of threads) await insertMissing(account, [data]);
      return;
    }
    const { thread, entries } = threads[0]!;
    const [last] = await account.entries(thread.id, thread.size - 1, thread.size);
    if (last?.at === entries.at(-1)?.at && (await account.thread(thread.id))) return;
    // The account has an earlier state of it, from a move that was cut short. What was added since must not be lost.
    if (!(await account.thread(thread.id))) throw error;
    await insertMissing(account, [{ thread: { ...thread, id: `${thread.id}-${thread.size}` }, entries }]);
  }
}

export async function moveGrants(local: Records, account: Records): Promise<void> {
  for (const tool of await local.grants()) {
    await account.setGrant(tool, true);
    await local.setGrant(tool, false);
  }
}
