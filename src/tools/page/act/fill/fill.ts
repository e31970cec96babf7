import type { Intent, ToolContext } from '../../../../agent/tools/tool.ts';
import { act, type Outcome } from '../act.ts';
import { whyInvalid } from '../activation.ts';
import { isChecked, isEditor, isTextField, roleOf, stateOf, valueOf } from '../../read/control-state.ts';
import { is, isOnPage, isRendered, nextTask, rootOf } from '../../dom/rendered-tree.ts';
import { fieldFor, write, type Written } from './write-field.ts';
import { formatLine } from '../../read/lines.ts';
import { nameOf, quote } from '../../read/names.ts';
import { HIDDEN, isOffLimits, isSecret, noteSecrets, sanitize } from '../../privacy/secret-fields.ts';
import { elementOf } from '../../read/refs.ts';
import type { Snapshot } from '../../read/scan.ts';
import { watchPage, type Watch } from '../../dom/settle.ts';
import { needsConfirming, reach } from '../target.ts';
import { asData, clip } from '../../dom/page-text.ts';

export interface FillArgs {
  fields: { ref: string; value: string | number | boolean }[];
}

interface Entry extends Partial<Written> {
  field: Element;
  value: string;
  error?: string;
  /** What the field held before the fill, and once the page had settled after it. */
  before?: unknown;
  after?: unknown;
}

const MAX_UNDOABLE = 50;
const SUGGESTING = '[role=combobox],[aria-autocomplete=list],[aria-autocomplete=both],.ui-autocomplete-input';

/** What a fill replaced may be secret, so it stays in memory. A ref does not outlive the page either. */
const undoable = new Map<string, Entry[]>();

function resolve({ fields }: FillArgs): Entry[] {
  const entries = fields.map(({ ref, value }) => ({
    field: fieldFor(elementOf(ref), String(value)),
    value: String(value),
  }));
  // If a field is named twice, the last value counts.
  return [...new Map(entries.map((entry) => [entry.field, entry])).values()];
}

export function intendFill(args: FillArgs): Intent {
  const entries = resolve(args);
  const steps = entries.map(
    ({ field, value }) => `${quote(field)} with ${isSecret(field) ? HIDDEN : `'${clip(sanitize(value), 80)}'`}`,
  );
  return {
    summary: `Fill ${steps.join(', ')}`,
    confirm: needsConfirming(...entries.map(({ field }) => field)),
  };
}

export async function fill(args: FillArgs, context: ToolContext): Promise<string> {
  const entries = resolve(args);
  const last = entries.at(-1)!;
  let awaited = (): boolean => true;
  const perform = async ({ modal }: Snapshot, watch: Watch): Promise<void> => {
    for (const entry of entries) {
      context.signal.throwIfAborted();
      const { field, value } = entry;
      try {
        reach(field, modal);
        if (entry === last && value && isTextField(field) && field.matches(SUGGESTING))
          awaited = expectSuggestions(field);
        entry.before = contentsOf(field);
        Object.assign(entry, await write(field, value, watch));
      } catch (error) {
        entry.error = (error as Error).message;
      }
      // A choice often enables the next field or loads its options.
      if (entry !== last) await (isTextField(field) ? nextTask() : watch.settled());
    }
  };
  const targets = entries.map(({ field }) => field);
  // Said only if the page leaves, when nothing can be read back.
  const done = `Began to fill ${targets.map(quote).join(', ')}.`;
  try {
    const report = await act(
      { done, targets, perform, awaited: () => awaited(), verify: () => readBack(entries) },
      context,
    );
    keepForUndo(entries, context.callId);
    return report;
  } catch (error) {
    // The other fields have been filled, so the card needs its Undo button all the same.
    if (keepForUndo(entries, context.callId)) context.saveForUndo(null);
    throw error;
  }
}

/** Tells whether there is anything to undo. */
function keepForUndo(entries: Entry[], callId: string): boolean {
  const written = entries.filter(({ holds }) => holds);
  for (const entry of written) entry.after = contentsOf(entry.field);
  const changed = written.filter(({ before, after }) => before !== after);
  undoable.set(callId, changed);
  if (undoable.size > MAX_UNDOABLE) undoable.delete(undoable.keys().next().value!);
  return changed.length > 0;
}

function expectSuggestions(field: Element): () => boolean {
  const suggestions = (): string =>
    [...rootOf(field).querySelectorAll('[role=option],.ui-menu-item')]
      .filter(isRendered)
      .map((option) => option.textContent)
      .join();
  const old = suggestions();
  return () => ![old, ''].includes(suggestions());
}

function readBack(entries: Entry[]): Outcome {
  noteSecrets(new Set(entries.map(({ field }) => rootOf(field))));
  let failures = 0;
  const lines = entries.map(({ field, error, holds }) => {
    if (isOffLimits(field)) return 'A field has become private.';
    const kept = !error && holds?.();
    if (!kept) failures++;
    if (error) return `Not filled: ${error}`;
    const state = stateOf(field).replace(/ options: .*/, '') || '= ""';
    const line = formatLine({ element: field, text: `${roleOf(field)} ${clip(nameOf(field), 60)}`, state });
    if (!kept) return `The page did not keep the value: ${line}`;
    if (!isOnPage(field)) return `${line}, but the page has replaced this field`;
    return is(field, 'input', 'select', 'textarea') && !field.validity.valid
      ? `${line} Not valid: ${whyInvalid(field)}`
      : line;
  });
  const heading = failures ? `${failures} of ${entries.length} fields failed.` : 'Filled.';
  return { text: `${heading}\n${asData(lines)}`, failed: failures > 0, told: entries.map(({ field }) => field) };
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
const contentsOf = (field: Element): unknown =>
  isChecked(field) ?? (isEditor(field) ? field.innerHTML : (valueOf(field) ?? nameOf(field)));
