import type { Change, Journal } from './journal.ts';
import { carriedSettings, closingFacts, readRun } from './run.ts';
import type { Records } from './records.ts';
import { addDescendants } from './lineage.ts';

const SCAN_SIZE = 1000;

/** Replaces a visitor's message with `text` or, without one, has the model take a turn again. */
export function planBranch({ path }: Journal, entryId: number, text: string | undefined): Change {
  const index = path.findIndex(({ id }) => id === entryId);
  const entry = path[index];
  if (text !== undefined) {
    if (entry?.type !== 'user')
      throw new RangeError(`Entry ${entryId} is not a message of the visitor's on this branch.`);
    if (!text.trim() && !entry.attachments) throw new TypeError('The message is empty.');
    const { attachments, context, toolChoice, outputSchema } = entry;
    return { replacing: entry, facts: [{ type: 'user', text, attachments, context, toolChoice, outputSchema }] };
  }
  if (entry?.type !== 'turn') throw new RangeError(`Entry ${entryId} is not a turn on this branch.`);
  const run = readRun(path.slice(0, index + 1))!;
  const isFirstTurn = run.steps.length === 1;
  // A turn that was itself regenerated joins the same set of alternatives.
  const opener = run.entries[0]!;
  const replacing =
    isFirstTurn && opener.type === 'continue' && path[path.indexOf(opener) - 1]?.type !== 'stop' ? opener : entry;
  return { replacing, facts: [{ type: 'continue', ...carriedSettings(run, isFirstTurn) }] };
}

/** Moves the head to the latest entry that descends from the given one. Nothing executes. */
export async function planSwitch(journal: Journal, records: Records, entryId: number): Promise<Change> {
  const { id: threadId, size } = journal.thread;
  const descendants = new Set<number | null>([entryId]);
  for (let from = entryId + 1; from < size; from += SCAN_SIZE) {
    addDescendants(descendants, await records.entries(threadId, from, from + SCAN_SIZE));
  }
  const head = [...descendants].at(-1)!;
  // An imported branch may end in an open run, which a driver would take up.
  return { from: head, facts: closingFacts(await journal.pathTo(head), { status: 'stopped' }) };
}
