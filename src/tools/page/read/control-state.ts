import { getRole } from 'dom-accessibility-api';
import { closest, is, isRendered } from '../dom/rendered-tree.ts';
import { textOf } from './names.ts';
import { HIDDEN, isSecret, OFF_LIMITS, sanitize } from '../privacy/secret-fields.ts';
import { clip } from '../dom/page-text.ts';

const ROLES =
  'button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem';
const EDITOR = '[contenteditable]:not([contenteditable=false])';
export const CONTROL = `a[href],button,input,select,textarea,summary,video[controls],audio[controls],${EDITOR},${ROLES.replace(/\w+/g, '[role~=$&]').replaceAll(' ', ',')}`;

/** Their type says more than their role: it tells the model which format to write. */
const TYPE_AS_ROLE = /^(password|date|time|datetime-local|month|week|color|file)$/;
const NOT_TYPED_IN = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;
const MAX_VALUE_LENGTH = 2000;
const OPTIONS_IN_SNAPSHOT = 8;

export const isEditor = (element: Element): element is HTMLElement => element.matches(EDITOR);

export const isTextField = (element: Element): element is HTMLInputElement | HTMLTextAreaElement =>
  is(element, 'textarea') || (is(element, 'input') && !NOT_TYPED_IN.test(element.type));

export const isDisabled = (element: Element): boolean =>
  element.matches(':disabled') || !!closest(element, '[aria-disabled=true]');

export function roleOf(element: Element): string {
  if (is(element, 'input') && TYPE_AS_ROLE.test(element.type)) return element.type;
  if (is(element, 'select')) return 'select';
  if (is(element, 'video', 'audio')) return element.localName;
  if (isEditor(element)) return 'textbox';
  return (element.matches(CONTROL) && getRole(element)) || 'button';
}

/** `undefined` for a control that cannot be checked. */
export function isChecked(element: Element): boolean | undefined {
  if (is(element, 'input') && /^(checkbox|radio)$/.test(element.type)) return element.checked;
  return element.ariaChecked ? element.ariaChecked === 'true' : undefined;
}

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

/** A custom select keeps a native one for its form, which nobody operates. */
export const isStandIn = (element: Element): boolean =>
  element.ariaHidden === 'true' && element.getAttribute('tabindex') === '-1' && is(element, 'select', 'input');

/** A styled checkbox, radio or file input is often out of sight, with its label shown in its place. */
export const isOperatedByLabel = (element: Element): boolean =>
  is(element, 'input') && /^(checkbox|radio|file)$/.test(element.type);

/** Whether a label's words are already on its control's line. */
export function namesItsControl({ control }: HTMLLabelElement): boolean {
  if (!control || control.ariaLabel || control.hasAttribute('aria-labelledby')) return false;
  return isOperatedByLabel(control) || (control.matches(CONTROL) && isRendered(control) && !isStandIn(control));
}
