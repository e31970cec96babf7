// Undo puts back everything that a fill changed, or nothing. That includes fields which the page changed in answer, as
// when choosing a country empties the state.
import type { ToolContext } from '../../../../agent/tools/tool.ts';
import { isOffLimits } from '../../dom/marks.ts';
import { nextTask } from '../../dom/next-task.ts';
import { closest, isOnPage, rootOf } from '../../dom/rendered-tree.ts';
import { isTextField } from '../../dom/roles.ts';
import { watchPage, type Watch } from '../../dom/settle.ts';
import { quote } from '../../read/names.ts';
import { remember, type Memory } from './field-memory.ts';

/** A field that a fill wrote to, or another of the same form. */
interface Change {
  before: Memory;
  /** Set for a field that the fill is known to have changed. */
  after?: Memory;
}

const MAX_UNDOABLE = 50;
const MAY_DEPEND =
  'select,textarea,input:not([type=hidden],[type=file],[type=submit],[type=button],[type=radio]:not(:checked),[readonly],[aria-hidden=true]),[role=combobox]';

/** By call id. Kept in memory and never in the history, because the values that a fill replaced may be secret. */
const undoable = new Map<string, Change[]>();

/** Runs something that writes to these fields, so that `undoFill` can take it back. */
export async function withUndo(
  targets: Element[],
  context: ToolContext,
  write: () => Promise<string>,
): Promise<string> {
  const before = rememberForms(targets);
  try {
    const report = await write();
    keepForUndo(before, context.callId);
    return report;
  } catch (error) {
    // Some fields may have been written, so the card needs its Undo button all the same.
    if (keepForUndo(before, context.callId)) context.saveForUndo(null);
    throw error;
  }
}

/** The targets come first, since other fields may depend on them. */
function rememberForms(targets: Element[]): Memory[] {
  const forms = new Set(targets.map((field) => closest(field, 'form') ?? rootOf(field)));
  const others = [...forms].flatMap((form) => [...form.querySelectorAll(MAY_DEPEND)]);
  return [...new Set([...targets, ...others])].filter((field) => !isOffLimits(field)).map(remember);
}

/** Notes which of the fields have changed. Returns whether any has. */
function keepForUndo(memories: Memory[], callId: string): boolean {
  const changes = memories.map((before) => ({ before, after: before.holds() ? undefined : remember(before.field()) }));
  undoable.set(callId, changes);
  if (undoable.size > MAX_UNDOABLE) undoable.delete(undoable.keys().next().value!);
  return changes.some(({ after }) => after);
}

export async function undoFill(callId: string): Promise<string> {
  const wanted = planUndo(callId);
  const present = wanted.filter(({ field }) => isOnPage(field())).map(({ field }) => remember(field()));
  const watch = watchPage([document]);
  try {
    const stuck = await restoreAll(wanted, watch);
    if (!stuck.length) return 'The fields have their earlier values again.';
    const refusal = `The page did not take back the earlier value of ${namesOf(stuck)}`;
    const lost = await restoreAll(present, watch);
    throw new Error(`${refusal}, so ${lost.length ? `check ${namesOf(lost)}` : 'nothing was undone'}.`);
  } finally {
    watch.stop();
  }
}

/** What must be put back. Throws if that is already known to be impossible. */
function planUndo(callId: string): Memory[] {
  const changes = undoable.get(callId);
  if (!changes) {
    throw new Error(
      `Earlier values are kept only until the page is left or reloaded, and for the last ${MAX_UNDOABLE} fills.`,
    );
  }
  const known = changes.filter(({ after }) => after);
  const remaining = known.filter(({ before }) => isOnPage(before.field()));
  if ((known.length && !remaining.length) || remaining.some(({ before }) => isOffLimits(before.field()))) {
    throw new Error('Those fields are no longer on the page.');
  }
  const edited = remaining.find(({ after }) => !after!.holds() && !wasReloaded(after!));
  if (edited) throw new Error(`${namesOf([edited.before])} has changed since, so nothing was undone.`);
  const oneWay = known.find(({ before }) => !before.restore);
  if (oneWay) throw new Error(`${namesOf([oneWay.before])} cannot be emptied again, so nothing was undone.`);
  return changes.filter(({ before, after }) => after || wasReloaded(before)).map(({ before }) => before);
}

/** The field is there, but what it held is no longer on offer. So the page changed it, perhaps late, and not the visitor. */
const wasReloaded = ({ field, holds, isReady }: Memory): boolean => isOnPage(field()) && !holds() && !isReady();

/** Restores each field once it is ready, and again if a later one resets it. Returns those that stay wrong. */
async function restoreAll(memories: Memory[], watch: Watch): Promise<Memory[]> {
  const wrong = (): Memory[] => memories.filter(({ holds }) => !holds());
  const attempts = new Map<Memory, number>();
  const findNext = (): Memory | undefined =>
    wrong().find((memory) => memory.restore && memory.isReady() && (attempts.get(memory) ?? 0) < 2);
  for (let next = findNext(); next; next = findNext()) {
    attempts.set(next, (attempts.get(next) ?? 0) + 1);
    try {
      await next.restore!(watch);
    } catch {
      // The field stays wrong, and is reported as such.
    }
    await nextTask();
    if (!isTextField(next.field()) || !findNext()) await watch.settled(() => !wrong().length || !!findNext());
  }
  return wrong();
}

const namesOf = (memories: Memory[]): string => memories.map(({ field }) => quote(field())).join(', ');
