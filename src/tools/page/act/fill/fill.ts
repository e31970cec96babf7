import { ToolError, type IntentContext, type ToolContext } from '../../../../agent/tools/tool.ts';
import { isOffLimits } from '../../dom/marks.ts';
import { nextTask } from '../../dom/next-task.ts';
import { asData } from '../../dom/page-text.ts';
import { is, isOnPage, rootOf } from '../../dom/rendered-tree.ts';
import { isTextField, roleOf } from '../../dom/roles.ts';
import type { Watch } from '../../dom/settle.ts';
import { noteSecrets } from '../../privacy/note-secrets.ts';
import { describeField, valueOf } from '../../read/control-state.ts';
import { elementOf } from '../../read/lookup.ts';
import { quote } from '../../read/names.ts';
import { refOf } from '../../read/refs.ts';
import type { Snapshot } from '../../read/scan.ts';
import { act, type Outcome } from '../act.ts';
import { whyInvalid } from '../activation.ts';
import { reach } from '../target.ts';
import { rememberTyped } from '../typed-secrets.ts';
import { fieldFor } from './checkable.ts';
import { shownChoices } from './custom-select.ts';
import { filesFor, isFileInput, writeFiles } from './file-input.ts';
import type { Kept } from './kept.ts';
import { withUndo } from './undo-fill.ts';
import { customSelectOf, isOnlyForClicking, write } from './write-field.ts';

export interface FillArgs {
  fields: { ref: string; value: string | number | boolean }[];
}

export interface Entry {
  /** What the call named, and where among its fields. */
  named: Element;
  position: number;
  field: Element;
  value: string;
  /** For a file input, the attachments that the value names. */
  files?: File[];
  /** Set once the field has been written, unless that failed with `error`. */
  isKept?: Kept;
  error?: string;
}

export async function resolveFields({ fields }: FillArgs, context: IntentContext): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const [position, { ref, value: given }] of fields.entries()) {
    const value = String(given);
    const named = await elementOf(ref);
    const field = fieldFor(named, value);
    entries.push({
      named,
      position,
      field,
      value,
      files: isFileInput(field) ? await filesFor(field, value, context) : undefined,
    });
  }
  if (entries.every(({ field }) => isOnlyForClicking(field))) throw notAField(entries[0]!.field);
  return [
    ...new Map(entries.map((entry) => [entry.field, { ...entry, value: valueFor(entry.field, entries) }])).values(),
  ];
}

function notAField(element: Element): ToolError {
  const subject = `${quote(element)} [${refOf(element)}]`;
  return new ToolError(
    'invalid_arguments',
    `${subject} is a ${roleOf(element)}, not a field. Call page_click with its ref.`,
  );
}

/** A select that is named twice is meant to get both choices. In any other field the last value counts. */
function valueFor(field: Element, entries: Entry[]): string {
  const values = entries.filter((entry) => entry.field === field).map(({ value }) => value);
  const takesSeveral = is(field, 'select') ? field.multiple : customSelectOf(field);
  return takesSeveral ? [...new Set(values)].join(', ') : values.at(-1)!;
}

export const valuesOf = (entries: Entry[]): Map<Element, string> =>
  new Map(entries.map(({ field, value }) => [field, value]));

export async function fill(args: FillArgs, context: ToolContext): Promise<string> {
  const entries = await resolveFields(args, context);
  const perform = async ({ modal }: Snapshot, watch: Watch): Promise<void> => {
    for (const entry of entries) {
      context.signal.throwIfAborted();
      const { field, value, files } = entry;
      try {
        reach(customSelectOf(field) ?? field, modal);
        entry.isKept = files ? writeFiles(field as HTMLInputElement, files) : await write(field, value, watch);
      } catch (error) {
        entry.error = (error as Error).message;
      }
      // A choice often enables the next field or loads its options.
      if (entry !== entries.at(-1)) await (isTextField(field) ? nextTask() : watch.settled());
    }
  };
  const targets = entries.map(({ field }) => field);
  rememberTyped(valuesOf(entries));
  // The model gets this only if the page unloads before the fields can be read back.
  const done = `Began to fill ${targets.map(quote).join(', ')}.`;
  return withUndo(targets, context, () => act({ done, targets, perform, verify: () => readBack(entries) }, context));
}

function readBack(entries: Entry[]): Outcome {
  new Set(entries.map(({ field }) => rootOf(field))).forEach(noteSecrets);
  let [failures, doubts] = [0, 0];
  const lines = entries.map(({ field, error, isKept }) => {
    if (isOffLimits(field)) return 'A field has become private.';
    const kept = !error && isKept?.();
    if (!kept) failures++;
    if (error) return `Not filled: ${error}`;
    const select = customSelectOf(field);
    const line = describeField(select ?? field, select && (valueOf(select) || shownChoices(select).join(', ')));
    if (!kept) return `The page did not keep the value: ${line}`;
    if (kept !== true) doubts++;
    if (kept !== true) return `Not confirmed: ${line} ${kept}`;
    if (!isOnPage(field)) return `${line}, but the page has replaced this field`;
    return is(field, 'input', 'select', 'textarea') && !field.validity.valid && !select
      ? `${line} Not valid: ${whyInvalid(field)}`
      : line;
  });
  const count = (some: number): string => `${some} of ${entries.length} fields`;
  const heading = failures
    ? `${count(failures)} failed.`
    : doubts
      ? `${count(doubts)} could not be confirmed.`
      : 'Filled.';
  return { text: `${heading}\n${asData(lines)}`, failed: failures > 0, told: entries.map(({ field }) => field) };
}
