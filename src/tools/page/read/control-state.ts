import { OFF_LIMITS } from '../dom/marks.ts';
import { clip } from '../dom/page-text.ts';
import { is } from '../dom/rendered-tree.ts';
import { isChecked, isEditor, isTextField, roleOf } from '../dom/roles.ts';
import { HIDDEN, sanitize } from '../privacy/sanitize.ts';
import { isSecret } from '../privacy/secret-fields.ts';
import { textOf } from './names.ts';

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
  if (isTextField(element)) return element.value;
  if (is(element, 'select')) {
    const selected = optionsOf(element).filter((option) => option.selected);
    return selected.map((option) => option.label).join(', ');
  }
  if (is(element, 'input')) return element.files ? Array.from(element.files, (file) => file.name).join() : undefined;
  if (isEditor(element) || /^(combobox|textbox|searchbox)$/.test(element.role ?? '')) return textOf(element);
  return element.ariaValueText ?? element.ariaValueNow ?? undefined;
}

/** What follows the ref on a control's line: its value and states. */
export function stateOf(element: Element): string {
  const states: string[] = [];
  const value = valueOf(element);
  const secret = value !== undefined && isSecret(element);
  if (value) states.push(`= ${secret ? HIDDEN : `"${clip(sanitize(value), MAX_VALUE_LENGTH)}"`}`);
  const checked = isChecked(element);
  if (checked) states.push('checked');
  else if (element.ariaChecked === 'mixed') states.push('mixed');
  else if (checked === false && roleOf(element) !== 'radio') states.push('unchecked');
  if (is(element, 'summary')) states.push(element.parentElement?.hasAttribute('open') ? 'expanded' : 'collapsed');
  for (const state of ['expanded', 'selected', 'pressed', 'invalid']) {
    if (element.getAttribute(`aria-${state}`) === 'true') states.push(state);
  }
  if (element.ariaCurrent && element.ariaCurrent !== 'false') states.push('current');
  if (element.matches(':disabled,[aria-disabled=true]')) states.push('disabled');
  if (element.hasAttribute('readonly')) states.push('readonly');
  if (value === '' && element.matches(':required,[aria-required=true]')) states.push('required');
  if (is(element, 'select') && !secret) {
    const others = optionsOf(element).filter((option) => !option.selected && !option.disabled && option.label);
    const labels = others.map((option) => option.label);
    if (labels.length) states.push(`options: ${listOptions(labels, OPTIONS_IN_SNAPSHOT)}`);
  }
  return states.join(' ');
}
