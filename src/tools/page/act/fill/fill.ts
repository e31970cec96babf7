import type { Intent, ToolContext } from '../../../../agent/tools/tool.ts';
import { isOffLimits } from '../../dom/marks.ts';
import { nextTask } from '../../dom/next-task.ts';
import { asData, clip } from '../../dom/page-text.ts';
import { is, isOnPage, isRendered, rootOf } from '../../dom/rendered-tree.ts';
import { isTextField, roleOf } from '../../dom/roles.ts';
import type { Watch } from '../../dom/settle.ts';
import { noteSecrets } from '../../privacy/note-secrets.ts';
import { HIDDEN, sanitize } from '../../privacy/sanitize.ts';
import { stateOf } from '../../read/control-state.ts';
import { formatLine } from '../../read/lines.ts';
import { nameOf, quote } from '../../read/names.ts';
import { elementOf } from '../../read/refs.ts';
import type { Snapshot } from '../../read/scan.ts';
import { act, type Outcome } from '../act.ts';
import { whyInvalid } from '../activation.ts';
import { needsConfirming, reach } from '../target.ts';
import { rememberTyped, secretFieldsAmong } from '../typed-secrets.ts';
import { fieldFor } from './checkable.ts';
import type { Kept } from './kept.ts';
import { keepForUndo, rememberForms } from './undo-fill.ts';
import { write } from './write-field.ts';

export interface FillArgs {
  fields: { ref: string; value: string | number | boolean }[];
}

interface Entry {
  field: Element;
  value: string;
  /** Set once the field has been written, unless that failed with `error`. */
  isKept?: Kept;
  error?: string;
}

const SUGGESTING = '[role=combobox],[aria-autocomplete=list],[aria-autocomplete=both],.ui-autocomplete-input';

function resolve({ fields }: FillArgs): Entry[] {
  const entries = fields.map(({ ref, value }) => ({
    field: fieldFor(elementOf(ref), String(value)),
    value: String(value),
  }));
  // If a field is named twice, the last value counts.
  return [...new Map(entries.map((entry) => [entry.field, entry])).values()];
}

const valuesOf = (entries: Entry[]): Map<Element, string> => new Map(entries.map(({ field, value }) => [field, value]));

export function intendFill(args: FillArgs): Intent {
  const entries = resolve(args);
  const secret = secretFieldsAmong(valuesOf(entries));
  const steps = entries.map(
    ({ field, value }) => `${quote(field)} with ${secret.has(field) ? HIDDEN : `'${clip(sanitize(value), 80)}'`}`,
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
        entry.isKept = await write(field, value, watch);
      } catch (error) {
        entry.error = (error as Error).message;
      }
      // A choice often enables the next field or loads its options.
      if (entry !== last) await (isTextField(field) ? nextTask() : watch.settled());
    }
  };
  const targets = entries.map(({ field }) => field);
  const before = rememberForms(targets);
  rememberTyped(valuesOf(entries));
  // The model gets this only if the page unloads before the fields can be read back.
  const done = `Began to fill ${targets.map(quote).join(', ')}.`;
  try {
    const report = await act(
      { done, targets, perform, awaited: () => awaited(), verify: () => readBack(entries) },
      context,
    );
    keepForUndo(before, context.callId);
    return report;
  } catch (error) {
    // The other fields have been filled, so the card needs its Undo button all the same.
    if (keepForUndo(before, context.callId)) context.saveForUndo(null);
    throw error;
  }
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
  new Set(entries.map(({ field }) => rootOf(field))).forEach(noteSecrets);
  let failures = 0;
  const lines = entries.map(({ field, error, isKept }) => {
    if (isOffLimits(field)) return 'A field has become private.';
    const kept = !error && isKept?.();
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
