// A scripted key event has no effect of its own, so the browser's usual answer to each key is supplied here.
import { tabbable } from 'tabbable';
import { ToolError } from '../../../agent/tools/tool.ts';
import { isOffLimits } from '../dom/marks.ts';
import { closest, is, rootOf, viewOf } from '../dom/rendered-tree.ts';
import { isEditor, isTextField } from '../dom/roles.ts';
import { optionsOf } from '../read/control-state.ts';
import { announceInput } from './announce-input.ts';

export interface Key {
  key: string;
  ctrlKey: boolean;
  shiftKey: boolean;
  altKey: boolean;
  metaKey: boolean;
}

// Many sites still read `keyCode`.
const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  ' ': 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
};
const PUNCTUATION_CODES: Record<string, number> = {
  ',': 188,
  '-': 189,
  '.': 190,
  '/': 191,
  "'": 222,
  '(': 57,
  ')': 48,
};
const ALIASES: Record<string, string> = { esc: 'escape', return: 'enter', space: ' ', del: 'delete' };
const EDITS: Record<string, string> = { Backspace: 'delete', Delete: 'forwardDelete', Enter: 'insertLineBreak' };
const SHORTCUTS: Record<string, string> = { a: 'selectAll', b: 'bold', i: 'italic', u: 'underline' };
const CHORD = /^((?:(?:control|ctrl|shift|alt|meta|cmd) ?\+ ?)*)(.+)$/i;

export function parseKey(chord: string): Key {
  const [, modifiers = '', name = ''] = CHORD.exec(chord.trim() || chord) ?? [];
  const wanted = ALIASES[name.toLowerCase()] ?? name.toLowerCase().replace(/[ _]/g, '');
  const known = Object.keys(KEY_CODES).find((key) => [wanted, `arrow${wanted}`].includes(key.toLowerCase()));
  const key = known ?? (Array.from(name).length === 1 ? name : undefined);
  if (!key) {
    throw new ToolError(
      'invalid_arguments',
      'Give one key, such as Enter, Escape, Tab or ArrowDown. To type text, use page_fill.',
    );
  }
  const has = (pattern: RegExp): boolean => pattern.test(modifiers);
  return {
    key,
    ctrlKey: has(/control|ctrl/i),
    shiftKey: has(/shift/i),
    altKey: has(/alt/i),
    metaKey: has(/meta|cmd/i),
  };
}

/** Whether a chord gives a command, as opposed to typing a character or not being a key at all. */
export function isCommandKey(chord: string): boolean {
  try {
    const { key, ctrlKey, metaKey } = parseKey(chord);
    return key in KEY_CODES || ctrlKey || metaKey;
  } catch {
    return false;
  }
}

/** The button, link or form that this key activates from this element. */
export function activatedBy({ key }: Key, element: Element): Element | undefined {
  if (key !== 'Enter' && key !== ' ') return;
  const isButton = element.matches(
    'button,summary,input:is([type=submit],[type=button],[type=reset],[type=image],[type=file])',
  );
  if (isButton || element.matches(key === 'Enter' ? 'a[href]' : 'input:is([type=checkbox],[type=radio])'))
    return element;
  if (key !== 'Enter' || !is(element, 'input') || !element.form) return;
  // https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
  const { form } = element;
  const members = [...rootOf(form).querySelectorAll<HTMLInputElement>('button,input')].filter(
    (member) => member.form === form,
  );
  const submit = members.find((member) => /^(submit|image)$/.test(member.type));
  return submit ?? (members.filter(isTextField).length === 1 ? form : undefined);
}

export function press(key: Key, element: Element): void {
  const isShortcut = key.ctrlKey || key.metaKey || key.altKey;
  sendKey(key, element, () =>
    isShortcut ? performShortcut(key, element) : performDefault(key, element, isCharacterKey(key)),
  );
}

/** Tells the page's own handlers of a key, and has no other effect: Enter submits nothing. True if one of them took it. */
export function offerKey(chord: string, element: Element): boolean {
  return !sendKey(parseKey(chord), element, () => {});
}

const isCharacterKey = ({ key }: Key): boolean => !(key in KEY_CODES) || key === ' ';

/** Returns false if the page cancelled the key. */
function sendKey(key: Key, element: Element, onFree: () => void): boolean {
  const view = viewOf(element);
  const isCharacter = isCharacterKey(key);
  const keyCode = KEY_CODES[key.key] ?? PUNCTUATION_CODES[key.key] ?? key.key.toUpperCase().charCodeAt(0);
  const code = key.key
    .replace(/^[a-z]$/i, (letter) => `Key${letter.toUpperCase()}`)
    .replace(/^\d$/, 'Digit$&')
    .replace(' ', 'Space');
  const fire = (type: string): boolean => {
    const charCode = type === 'keypress' ? (isCharacter ? key.key.charCodeAt(0) : keyCode) : 0;
    const init = {
      ...key,
      code,
      keyCode,
      charCode,
      which: charCode || keyCode,
      view,
      bubbles: true,
      cancelable: true,
      composed: true,
    };
    return element.dispatchEvent(new view.KeyboardEvent(type, init));
  };
  const isShortcut = key.ctrlKey || key.metaKey || key.altKey;
  const sendsKeypress = isCharacter || key.key === 'Enter';
  const isFree = fire('keydown') && (isShortcut || !sendsKeypress || fire('keypress'));
  if (isFree) onFree();
  fire('keyup');
  return isFree;
}

function performShortcut({ key, altKey }: Key, element: Element): void {
  const command = !altKey && SHORTCUTS[key.toLowerCase()];
  if (command && hasCaret(element) && rootOf(element).activeElement === element)
    element.ownerDocument.execCommand(command);
}

function performDefault(key: Key, element: Element, isCharacter: boolean): void {
  const activated = activatedBy(key, element);
  const isEditable = (isTextField(element) && !element.readOnly) || isEditor(element);
  if (is(activated, 'form')) activated.requestSubmit();
  else if (activated) (activated as HTMLElement).click();
  else if (key.key === 'Tab') tab(element, key.shiftKey ? -1 : 1);
  else if (key.key === 'Escape') dismiss(element);
  else if (key.key.startsWith('Arrow') && !hasCaret(element)) step(element, key.key);
  else if (key.key.startsWith('Arrow'))
    moveCaret(element, key, /Right|Down/.test(key.key), /Up|Down/.test(key.key) ? 'line' : 'character');
  else if (!isEditable || rootOf(element).activeElement !== element) return;
  else if (key.key === 'Home' || key.key === 'End') moveCaret(element, key, key.key === 'End', 'lineboundary');
  else if (isCharacter) insertText(element, key.key);
  else if (EDITS[key.key] && !(key.key === 'Enter' && is(element, 'input')))
    element.ownerDocument.execCommand(EDITS[key.key]!);
}

const hasCaret = (element: Element): boolean =>
  isEditor(element) || (isTextField(element) && element.selectionStart !== null);

function moveCaret(element: Element, { shiftKey }: Key, forward: boolean, unit: string): void {
  element.ownerDocument.getSelection()?.modify(shiftKey ? 'extend' : 'move', forward ? 'forward' : 'backward', unit);
}

/** Types at the caret of the focused field, unless the page takes the text itself. */
export function insertText(field: Element, text: string): void {
  if (!offerInput(field, text)) return;
  text.split(/\r?\n/).forEach((line, index) => {
    if (index) field.ownerDocument.execCommand(isEditor(field) ? 'insertParagraph' : 'insertLineBreak');
    if (line || !text) field.ownerDocument.execCommand(line ? 'insertText' : 'delete', false, line);
  });
}

/** Some editors make every change themselves, on being told of it beforehand. Returns false if this one has. */
export function offerInput(field: Element, data: string): boolean {
  const init = {
    inputType: data ? 'insertText' : 'deleteContentBackward',
    data,
    bubbles: true,
    cancelable: true,
    composed: true,
  };
  return field.dispatchEvent(new (viewOf(field).InputEvent)('beforeinput', init));
}

function tab(element: Element, direction: number): void {
  const scope = closest(element, ':modal') ?? element.ownerDocument.body;
  const stops: Element[] = tabbable(scope, { getShadowRoot: true }).filter((stop) => !isOffLimits(stop));
  const index = stops.indexOf(element);
  const next = stops.at(index < 0 ? Math.min(direction, 0) : (index + direction) % stops.length);
  (next as HTMLElement | undefined)?.focus();
}

function dismiss(element: Element): void {
  const candidates = [
    closest(element, ':modal'),
    ...element.ownerDocument.querySelectorAll(':modal,:popover-open:not([popover=manual])'),
  ];
  const open = candidates.filter((layer) => layer && !isOffLimits(layer)) as HTMLElement[];
  const top = open.findLast((layer) => layer.popover) ?? open[0];
  if (top?.popover) top.hidePopover();
  else if (is(top, 'dialog') && top.getAttribute('closedby') !== 'none') requestClose(top);
}

/** Safari has `requestClose` only from 18.4. */
function requestClose(dialog: HTMLDialogElement): void {
  if (dialog.requestClose) dialog.requestClose();
  else if (dialog.dispatchEvent(new Event('cancel', { cancelable: true }))) dialog.close();
}

function step(element: Element, key: string): void {
  if (is(element, 'select')) {
    const options = optionsOf(element).filter((option) => !option.disabled);
    const next = options[options.findIndex((option) => option.selected) + (/Down|Right/.test(key) ? 1 : -1)];
    if (!next) return;
    element.selectedIndex = next.index;
  } else if (is(element, 'input') && !element.readOnly && element.step !== 'any') {
    if (element.type !== 'range' && !(element.type === 'number' && /Up|Down/.test(key))) return;
    element.stepUp(/Up|Right/.test(key) ? 1 : -1);
  } else return;
  announceInput(element);
}
