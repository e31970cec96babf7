import { OFF_LIMITS } from '../dom/marks.ts';
import { clip } from '../dom/page-text.ts';
import { is } from '../dom/rendered-tree.ts';
import { CONTROL, isChecked, isChooser, isEditor, isTextField, roleOf } from '../dom/roles.ts';
import { mapText } from '../dom/text-map.ts';
import { HIDDEN, sanitize, sanitizeKeepingSpace } from '../privacy/sanitize.ts';
import { isSecret } from '../privacy/secret-fields.ts';
import { tellableText } from '../privacy/secret-text.ts';
import { saysDraggable } from './affordances.ts';
import { choicesBeside } from './choices.ts';
import { formatLine } from './lines.ts';
import { nameOf, textOf } from './names.ts';

const MAX_VALUE_LENGTH = 2000;
const OPTIONS_IN_SNAPSHOT = 8;

export const optionsOf = (select: HTMLSelectElement): HTMLOptionElement[] =>
  [...select.options].filter((option) => !option.closest(OFF_LIMITS));

export function listOptions(labels: string[], limit: number): string {
  const listed = labels.slice(0, limit).map((label) => clip(sanitize(label), 60));
  return listed.join(', ') + (labels.length > limit ? `, and ${labels.length - limit} more` : '');
}

/** What a control holds, secret or not. `undefined` for one that holds nothing. */
export function valueOf(element: Element): string | undefined {
  if (isChooser(element) && is(element, 'input')) return element.value || choicesBeside(element).join(', ');
  if (isTextField(element)) return element.value;
  if (is(element, 'select')) {
    const selected = optionsOf(element).filter((option) => option.selected);
    return selected.map((option) => option.label).join(', ');
  }
  if (is(element, 'input')) return element.files ? Array.from(element.files, (file) => file.name).join() : undefined;
  if (isEditor(element)) return mapText(element, tellableText).text;
  if (element.role === 'combobox') return choicesBeside(element).join(', ');
  if (/^(textbox|searchbox)$/.test(element.role ?? '')) return textOf(element);
  return element.ariaValueText ?? element.ariaValueNow ?? undefined;
}

export function boundsOf(slider: Element): [min: number, max: number] {
  const bound = (side: string, otherwise: number): number =>
    Number(slider.getAttribute(`aria-value${side}`) ?? slider.getAttribute(side) ?? otherwise);
  return [bound('min', 0), bound('max', 100)];
}

/** Where a site uses no roles, a class is all that says which tab or day is the chosen one. */
function statesInClass(element: Element): string[] {
  const classes = element.getAttribute('class') ?? '';
  return [
    /(?<![a-z:]|not-)(selected|active|checked)(?!\S)/.test(classes) && 'selected',
    /(?<![a-z:]|not-)disabled(?!\S)/.test(classes) && element.ariaDisabled !== 'true' && 'disabled',
  ].filter((state) => state !== false);
}

/** A field that is set from a list or a calendar is read-only only to the keyboard. */
const isPicked = (field: Element): boolean => isChooser(field) || getComputedStyle(field).cursor === 'pointer';

/** What follows the ref on a control's line: its value and states. */
export function stateOf(element: Element, value = valueOf(element)): string {
  const states: string[] = [];
  const secret = value !== undefined && isSecret(element);
  if (value) states.push(`= ${secret ? HIDDEN : JSON.stringify(clip(sanitizeKeepingSpace(value), MAX_VALUE_LENGTH))}`);
  if (element.matches('textarea,[aria-multiline=true]')) states.push('multiline');
  if (element.matches('[type=range],[role=slider]')) states.push(`from ${boundsOf(element).join(' to ')}`);
  const checked = isChecked(element);
  if (element.ariaChecked === 'mixed') states.push('mixed');
  else if (checked && roleOf(element) === 'radio') states.push('checked');
  // Without the value as page_fill takes it, a small model unticks what it means to tick.
  else if (checked !== undefined && roleOf(element) !== 'radio')
    states.push(checked ? 'checked = true' : 'unchecked = false');
  if (is(element, 'summary')) states.push(element.parentElement?.hasAttribute('open') ? 'expanded' : 'collapsed');
  for (const state of ['expanded', 'selected', 'pressed', 'invalid']) {
    if (element.getAttribute(`aria-${state}`) === 'true') states.push(state);
  }
  // That a select opens a list goes without saying.
  if (!isChooser(element) && !isTextField(element)) {
    const popup = element.ariaHasPopup ?? element.parentElement?.ariaHasPopup;
    if (popup && popup !== 'false') states.push('popup');
    else if (element.ariaExpanded === 'false') states.push('collapsed');
  }
  if (element.matches('[multiple],[aria-multiselectable=true]')) states.push('multiple');
  const order = element.closest('th,[role=columnheader]')?.ariaSort;
  if (order === 'ascending' || order === 'descending') states.push(`sorted ${order}`);
  if (saysDraggable(element) && element.matches(CONTROL)) states.push('draggable');
  if (!element.matches(`${CONTROL},[aria-selected=true]`)) states.push(...statesInClass(element));
  if (element.ariaCurrent && element.ariaCurrent !== 'false') states.push('current');
  if (element.matches(':disabled,[aria-disabled=true]')) states.push('disabled');
  if (element.hasAttribute('readonly') && !isPicked(element)) states.push('readonly');
  if (value === '' && element.matches(':required,[aria-required=true]')) states.push('required');
  if (is(element, 'select') && !secret) {
    const others = optionsOf(element).filter((option) => !option.selected && !option.disabled && option.label);
    const labels = others.map((option) => option.label);
    if (labels.length) states.push(`options: ${listOptions(labels, OPTIONS_IN_SNAPSHOT)}`);
  }
  return states.join(' ');
}

/** A field's line, as it is read back after being written. */
export function describeField(field: Element, value?: string): string {
  const state = stateOf(field, value).replace(/ options: .*/, '') || '= ""';
  return formatLine({ element: field, text: `${roleOf(field)} ${clip(nameOf(field), 60)}`.trim(), state });
}
