import { isOffLimits } from '../../dom/marks.ts';
import { nextTask } from '../../dom/next-task.ts';
import { isOnPage } from '../../dom/rendered-tree.ts';
import { isChecked, isEditor } from '../../dom/roles.ts';
import { watchPage } from '../../dom/settle.ts';
import { valueOf } from '../../read/control-state.ts';
import { nameOf, quote } from '../../read/names.ts';
import type { Entry } from './written.ts';

const MAX_UNDOABLE = 50;
/** By call id. Kept in memory and never in the history, because the values that a fill replaced may be secret. */
const undoable = new Map<string, Entry[]>();

/** Remembers the fields that a call changed. Returns whether there are any. */
export function keepForUndo(entries: Entry[], callId: string): boolean {
  const written = entries.filter(({ holds }) => holds);
  for (const entry of written) entry.after = contentsOf(entry.field);
  const changed = written.filter(({ before, after }) => before !== after);
  undoable.set(callId, changed);
  if (undoable.size > MAX_UNDOABLE) undoable.delete(undoable.keys().next().value!);
  return changed.length > 0;
}

export async function undoFill(callId: string): Promise<string> {
  const entries = undoable.get(callId);
  if (!entries) {
    throw new Error(
      `Earlier values are kept only until the page is left or reloaded, and for the last ${MAX_UNDOABLE} fills.`,
    );
  }
  if (entries.some(({ field }) => !isOnPage(field) || isOffLimits(field))) {
    throw new Error('Those fields are no longer on the page.');
  }
  const changed = entries.find(({ field, after }) => contentsOf(field) !== after);
  if (changed) throw new Error(`${quote(changed.field)} has changed since, so nothing was undone.`);
  const watch = watchPage([document]);
  try {
    for (const { restore } of entries.toReversed()) {
      await restore?.();
      await nextTask();
    }
    await watch.settled();
  } finally {
    watch.stop();
  }
  const stuck = entries.filter(({ field, before }) => contentsOf(field) !== before).map(({ field }) => quote(field));
  if (!stuck.length) return 'The fields have their earlier values again.';
  const refusal = `The page did not take back the earlier value of ${stuck.join(', ')}.`;
  if (stuck.length === entries.length) throw new Error(refusal);
  return `${refusal} The other fields have theirs again.`;
}

/** Compared to tell whether a field has changed. In an editor, formatting counts. */
export const contentsOf = (field: Element): unknown =>
  isChecked(field) ?? (isEditor(field) ? field.innerHTML : (valueOf(field) ?? nameOf(field)));
