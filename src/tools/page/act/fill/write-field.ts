// How each kind of field is written, checked and put back.
import { pause } from '../../../../common/abort.ts';
import { checkNeedsNoGesture } from '../activation.ts';
import { isChecked, isEditor, isTextField, listOptions, optionsOf, roleOf, valueOf } from '../../read/control-state.ts';
import { is, isText, rootOf, viewOf } from '../../dom/rendered-tree.ts';
import { nameOf, quote } from '../../read/names.ts';
import { click, focus } from '../pointer.ts';
import { isOffLimits, OFF_LIMITS, sanitize } from '../../privacy/secret-fields.ts';
import { scan } from '../../read/scan.ts';
import type { Watch } from '../../dom/settle.ts';
import { needsConfirming, reach } from '../target.ts';
import { fold } from '../../dom/page-text.ts';

export interface Written {
  /** Whether the page kept what was written. Asked once it has settled. */
  holds(): boolean;
  /** Puts back what was there. Absent where the page offers no way back. */
  restore?: () => unknown;
}

const YES = /^(true|yes|on|checked|check|selected|1)$/;
const NO = /^(false|no|off|unchecked|uncheck|0|)$/;
const OPTIONS_IN_ERROR = 40;
const FORMATS: Record<string, string> = {
  date: 'a date like 2030-12-31',
  time: 'a time like 18:30',
  'datetime-local': 'a date and time like 2030-12-31T18:30',
  month: 'a month like 2030-12',
  week: 'a week like 2030-W05',
  color: 'a colour like #ff8800',
  number: 'a number like 12.5',
  range: 'a number within its range',
};

/** The control that a value is meant for: in a radio group, the one that the value names. */
export function fieldFor(element: Element, value: string): Element {
  if (roleOf(element) !== 'radio') return element;
  const group = radioGroup(element);
  const named = group.find((radio) => fold(nameOf(radio)) === fold(value));
  if (named || YES.test(fold(value)) || NO.test(fold(value))) return named ?? element;
  return choose(element, group, value, nameOf);
}

export async function write(field: Element, value: string, watch: Watch): Promise<Written> {
  checkNeedsNoGesture(field);
  if (field.matches('[readonly]:not([role=combobox]),[aria-readonly=true]'))
    throw new Error(`${quote(field)} is read-only.`);
  if (isChecked(field) !== undefined) return writeChecked(field, value);
  if (is(field, 'select')) return writeSelect(field, value);
  if (isTextField(field) && !field.readOnly) return writeText(field, value);
  if (isEditor(field)) return writeRichText(field, value);
  if (field.role === 'combobox' || field.ariaHasPopup === 'listbox') return writeCustomSelect(field, value, watch);
  throw new Error(
    `${quote(field)} is not a field. Use ${field.role === 'slider' ? 'page_press with arrow keys' : 'page_click'}.`,
  );
}

export function announceInput(field: Element): void {
  const view = viewOf(field);
  const init = { bubbles: true, composed: true, inputType: 'insertText' };
  field.dispatchEvent(new view.InputEvent('input', init));
  field.dispatchEvent(new view.Event('change', { bubbles: true }));
}

function writeText(field: HTMLInputElement | HTMLTextAreaElement, value: string): Written {
  const format = FORMATS[field.type];
  const text = format ? acceptedBy(field as HTMLInputElement, value.trim()) : value;
  if (text === undefined) throw new Error(`${quote(field)} needs ${format}.`);
  if (field.maxLength >= 0 && text.length > field.maxLength) {
    throw new Error(`${quote(field)} takes at most ${field.maxLength} characters.`);
  }
  const set = (to: string): void => {
    const view = viewOf(field);
    // Older widgets listen for keys and not for input.
    const key = (type: string): boolean =>
      field.dispatchEvent(new view.KeyboardEvent(type, { key: 'Unidentified', bubbles: true, composed: true }));
    focus(field);
    key('keydown');
    // React watches the element's own `value` property, and ignores an event that follows a write to it.
    Reflect.set(Object.getPrototypeOf(field), 'value', to, field);
    announceInput(field);
    key('keyup');
  };
  const previous = field.value;
  set(text);
  return { holds: () => isSameText(field.value, text), restore: () => set(previous) };
}

/** Tries the value on a copy, because a real date field answers a wrong format by losing the date it had. */
function acceptedBy(field: HTMLInputElement, value: string): string | undefined {
  const copy = document.createElement('input');
  for (const name of ['type', 'min', 'max', 'step'] as const) copy[name] = field[name];
  copy.value = value;
  if (field.type === 'range') return Number(copy.value) === Number(value) ? copy.value : undefined;
  if (field.type === 'color') return /^#[\da-f]{6}$/i.test(value) ? copy.value : undefined;
  return copy.value || !value ? copy.value : undefined;
}

/** A mask may change spacing, case and punctuation, but a number must keep its value. */
function isSameText(actual: string, wanted: string): boolean {
  const amounts = amountsIn(actual);
  if (amounts.length && Number(wanted)) return amounts.includes(Number(wanted));
  const bare = (text: string): string => fold(text).replace(/[\s\p{P}\p{Sc}+]/gu, '');
  return bare(wanted) ? bare(actual) === bare(wanted) : !bare(actual) && (!wanted.trim() || !!actual);
}

/** What a formatted amount may mean, with a point or with a comma for its decimals. */
function amountsIn(text: string): number[] {
  const digits = text.replace(/[\s\p{Sc}%]/gu, '');
  return [digits.replace(/,(?=(\d\d,)*\d{3}\b)/g, ''), digits.replace(/\.(?=\d{3}\b)/g, '').replace(',', '.')]
    .map(Number)
    .filter(Boolean);
}

function writeSelect(select: HTMLSelectElement, value: string): Written {
  const options = optionsOf(select).filter((option) => !option.matches(':disabled'));
  const isList = select.multiple && !options.some((option) => fold(option.label) === fold(value));
  const names = isList ? value.split(',').filter((name) => name.trim()) : [value];
  const chosen = names.map((name) => choose(select, options, name, (option) => option.label));
  const set = (to: HTMLOptionElement[]): void => {
    focus(select);
    select.selectedIndex = -1;
    for (const option of to) option.selected = true;
    announceInput(select);
  };
  const previous = [...select.selectedOptions];
  set(chosen);
  const holds = (): boolean =>
    select.selectedOptions.length === new Set(chosen).size &&
    [...select.selectedOptions].every((selected) => chosen.some((option) => option.value === selected.value));
  return { holds, restore: () => set(previous) };
}

async function writeChecked(field: Element, value: string): Promise<Written> {
  const isRadio = roleOf(field) === 'radio';
  const isNamed = fold(value) === fold(nameOf(field));
  const wanted = isNamed || !NO.test(fold(value));
  if (wanted && !isRadio && !isNamed && !YES.test(fold(value))) throw new Error(`${quote(field)} needs true or false.`);
  const previous = isChecked(field);
  if (isRadio && previous && !wanted) throw new Error(`To clear ${quote(field)}, choose another option.`);
  const holds = (): boolean => isChecked(field) === wanted;
  if (previous === wanted) return { holds, restore: () => {} };
  const wayBack = isRadio ? radioGroup(field).find(isChecked) : field;
  await click(field, reach(field));
  if (wayBack) return { holds, restore: () => click(wayBack, reach(wayBack)) };
  // No event tells a framework that a group has been emptied, and frameworks leave their own keys on an element.
  const canClear = is(field, 'input') && !Object.keys(field).length;
  return { holds, restore: canClear ? () => (field.checked = false) : undefined };
}

function radioGroup(radio: Element): Element[] {
  const group = is(radio, 'input')
    ? [...rootOf(radio).querySelectorAll<HTMLInputElement>('input[type=radio]')].filter(
        (other) => other === radio || (radio.name && other.name === radio.name && other.form === radio.form),
      )
    : [...(radio.closest('[role=radiogroup]')?.querySelectorAll('[role=radio]') ?? [radio])];
  return group.filter((member) => !isOffLimits(member));
}

/** Editors keep a model of their own and discard changes to the DOM that do not arrive as typing. */
async function writeRichText(editor: HTMLElement, value: string): Promise<Written> {
  if (editor.querySelector(OFF_LIMITS))
    throw new Error(`${quote(editor)} holds private content, so only the visitor can edit it.`);
  const { ownerDocument } = editor;
  const view = viewOf(editor);
  const previous = Array.from(editor.childNodes, (node) => node.cloneNode(true));
  focus(editor);
  selectContent(editor);
  // Editors learn of the new selection from an event that comes later.
  await pause(0);
  if (rootOf(editor).activeElement !== editor) throw new Error(`${quote(editor)} did not take the focus.`);
  const inputType = value ? 'insertText' : 'deleteContentBackward';
  const init = { inputType, data: value, bubbles: true, cancelable: true, composed: true };
  if (editor.dispatchEvent(new view.InputEvent('beforeinput', init))) {
    value.split(/\r?\n/).forEach((line, index) => {
      if (index) ownerDocument.execCommand('insertParagraph');
      if (line || !index) ownerDocument.execCommand(line ? 'insertText' : 'delete', false, line);
    });
  }
  const restore = (): void => {
    editor.replaceChildren(...previous);
    announceInput(editor);
  };
  return { holds: () => isSameText(valueOf(editor) ?? '', sanitize(value)), restore };
}

/** From inside the first block to inside the last. Given the blocks too, Firefox deletes them and types into none. */
function selectContent(editor: Element): void {
  const innermost = (node: Node, side: 'firstChild' | 'lastChild'): Node => {
    const child = node[side];
    return child && (isText(child) || child.firstChild) ? innermost(child, side) : node;
  };
  const [start, end] = [innermost(editor, 'firstChild'), innermost(editor, 'lastChild')];
  editor.ownerDocument
    .getSelection()
    ?.setBaseAndExtent(start, 0, end, isText(end) ? end.length : end.childNodes.length);
}

async function writeCustomSelect(select: Element, value: string, watch: Watch): Promise<Written> {
  const pick = async (name: string): Promise<string> => {
    if (select.ariaExpanded !== 'true') await click(select, reach(select));
    await watch.settled(() => !!select.ownerDocument.querySelector('[role=option]'));
    const { lines } = await scan('page');
    const list = select.getAttribute('aria-controls');
    const all = lines
      .filter((line) => line.state !== undefined && line.element.role === 'option')
      .map((line) => line.element);
    const own = all.filter((option) => list && option.closest(`#${CSS.escape(list)}`));
    const option = choose(select, own.length ? own : all, name, nameOf);
    if (needsConfirming(option) && !needsConfirming(select)) {
      throw new Error(`${quote(option)} needs the visitor's approval. Choose it with page_click.`);
    }
    const label = nameOf(option);
    await click(option, reach(option));
    await watch.settled();
    return label;
  };
  const shown = (): string => valueOf(select) ?? nameOf(select);
  const previous = select.hasAttribute('data-placeholder') ? '' : shown();
  const label = await pick(value);
  const holds = (): boolean =>
    !!shown() && (fold(shown()).includes(fold(label)) || fold(label).includes(fold(shown())));
  return { holds, restore: previous ? () => pick(previous) : undefined };
}

/** By label, then by value, then by the only label that holds the words. */
function choose<Option extends Element>(
  field: Element,
  options: Option[],
  name: string,
  labelOf: (option: Option) => string,
): Option {
  const wanted = fold(name);
  const labels = options.map((option) => labelOf(option));
  const near = options.filter((_, index) => wanted && ` ${fold(labels[index]!)}`.includes(` ${wanted}`));
  const option =
    options[labels.findIndex((label) => fold(label) === wanted)] ??
    options.find((candidate) => fold(candidate.getAttribute('value') ?? '\0') === wanted) ??
    (near.length === 1 && !/\d$/.test(wanted) ? near[0] : undefined);
  if (option) return option;
  const offered = near.length > 1 ? near.map((candidate) => labelOf(candidate)) : labels;
  throw new Error(`${quote(field)} has no such option. Choose from: ${listOptions(offered, OPTIONS_IN_ERROR)}.`);
}
