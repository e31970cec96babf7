import type { RunResult } from './api.ts';
import type { Journal } from './journal/journal.ts';
import type { Services } from './services.ts';
import type { Schema } from './tools/tool.ts';
import type { ItemList } from './view/item-list.ts';
import { planBranch, planSwitch } from './journal/branches.ts';
import type { Rating } from './journal/entries.ts';

/** As much of a conversation as it takes to go back to its earlier entries. */
interface Revisable {
  services: Services;
  journal: Journal;
  items: ItemList;
  supervisor: { output: Schema | undefined; result: Promise<RunResult> };
  loaded: Promise<void>;
  hasOpenRun: boolean;
  stop(): Promise<void>;
}

/** Opens a run on a new branch, in the place of an entry. */
export async function startBranch(conversation: Revisable, entryId: number, text?: string): Promise<RunResult> {
  const { journal, supervisor } = conversation;
  await journal.extend((path) => path[0]!.id < entryId);
  // A mistaken call throws here, before it has stopped the run.
  planBranch(journal, entryId, text);
  await conversation.stop();
  supervisor.output = undefined;
  await journal.update(() => planBranch(journal, entryId, text));
  return supervisor.result;
}

export async function switchBranch(conversation: Revisable, entryId: number): Promise<void> {
  await conversation.loaded;
  if (!conversation.journal.thread.forks.flat().includes(entryId))
    throw new RangeError(`Entry ${entryId} does not start a branch.`);
  await conversation.stop();
  await conversation.journal.update(() => planSwitch(conversation.journal, conversation.services.records, entryId));
}

/** Brings an entry into the view, moving to its branch unless that would stop a run. */
export async function reveal(conversation: Revisable, entryId: number): Promise<void> {
  const { journal } = conversation;
  const isOnPath = (): boolean => journal.path.some(({ id }) => id === entryId);
  const load = (): Promise<void> => journal.extend((path) => path[0]!.id <= entryId);
  await load();
  await journal.update(() =>
    !conversation.hasOpenRun && journal.offPath.some(({ id }) => id === entryId)
      ? planSwitch(journal, conversation.services.records, entryId)
      : undefined,
  );
  await load();
  if (isOnPath()) conversation.items.showFrom(entryId);
  conversation.services.notify();
}

export async function rate(conversation: Revisable, entryId: number, rating: Rating | undefined): Promise<void> {
  const { journal } = conversation;
  await journal.update(() => {
    if (!journal.path.some(({ id, type }) => id === entryId && type === 'turn')) {
      throw new RangeError(`Entry ${entryId} is not a turn on this branch.`);
    }
    const { [entryId]: _, ...others } = journal.thread.ratings ?? {};
    return { thread: { ratings: rating ? { ...others, [entryId]: rating } : others } };
  });
}
