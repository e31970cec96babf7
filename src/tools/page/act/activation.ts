// Activating a control, by pointer or by key.
import type { ToolContext } from '../../../agent/tools/tool.ts';
import { isOffLimits } from '../dom/marks.ts';
import { clip } from '../dom/page-text.ts';
import { is, isOnPage } from '../dom/rendered-tree.ts';
import { isChecked, roleOf } from '../dom/roles.ts';
import { destinationOf, expectAddress, formSubmittedBy } from '../navigation/destination.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { isSecret } from '../privacy/secret-fields.ts';
import { quote } from '../read/names.ts';
import { refOf } from '../read/refs.ts';
import { act, type Action, type Outcome } from './act.ts';

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** Browsers open these only for a real gesture. */
export function checkNeedsNoGesture(element: Element): void {
  if (is(element, 'input') && element.type === 'file') {
    throw new Error(
      `Only the visitor can browse for a file. To give ${quote(element)} a file that they attached, fill it with the file's name.`,
    );
  }
}

/** Runs an action that activates `control`, and fails it if the form refused to submit or the box did not toggle. */
export async function activate(
  control: Element,
  action: Action,
  context: ToolContext,
  toggles = true,
): Promise<string> {
  const form = formSubmittedBy(control);
  const wasChecked = isChecked(control);
  const invalid = new Set<Field>();
  const noteInvalid = (event: Event): unknown => invalid.add(event.target as Field);
  const verify = (): Outcome | undefined => {
    if (invalid.size) {
      return {
        failed: true,
        told: [],
        text: ['The form was not sent.', ...[...invalid].slice(0, 10).map(describeInvalid)].join('\n'),
      };
    }
    const shouldToggle = wasChecked === false || (wasChecked && !roleOf(control).endsWith('radio'));
    if (toggles && shouldToggle && isOnPage(control) && isChecked(control) === wasChecked) {
      return { failed: true, text: `${quote(control)} is still ${wasChecked ? 'checked' : 'unchecked'}.` };
    }
    return action.verify?.();
  };
  const perform: Action['perform'] = async (...args) => {
    form?.addEventListener('invalid', noteInvalid, true);
    try {
      await action.perform(...args);
    } finally {
      form?.removeEventListener('invalid', noteInvalid, true);
    }
  };
  const destination = destinationOf(control);
  const isAnswered = (changed: boolean): boolean => changed || invalid.size > 0;

  const awaited = form ? isAnswered : destination && expectAddress(destination);
  return act({ ...action, destination, form, perform, awaited, verify }, context);
}

function describeInvalid(field: Field): string {
  if (isOffLimits(field)) return 'A private field needs the visitor.';
  return `${quote(field)} [${refOf(field)}]: ${whyInvalid(field)}`;
}

/** The browser's message may quote the value. */
export const whyInvalid = (field: Field): string =>
  isSecret(field) ? 'It is empty or not valid.' : clip(sanitize(field.validationMessage), 150);
