// Editors keep a model of their own, and discard changes to the DOM that do not arrive as typing or pasting.
import { OFF_LIMITS } from '../../dom/marks.ts';

import { findAncestor, is, isText, rootOf, viewOf } from '../../dom/rendered-tree.ts';
import { sleep } from '../../dom/settle.ts';
import { mapText } from '../../dom/text-map.ts';
import { quote } from '../../read/names.ts';
import { insertText, offerKey } from '../keyboard.ts';
import { focus } from '../pointer/click.ts';
import type { Kept } from './kept.ts';
import { isSameText } from './text-field.ts';

/** Editors learn of a new selection from an event that comes later. */
export const SELECTION_MS = 30;

export async function writeRichText(editor: HTMLElement, value: string): Promise<Kept> {
  if (editor.querySelector(OFF_LIMITS))
    throw new Error(`${quote(editor)} holds private content, so only the visitor can edit it.`);
  focus(editor);
  selectContent(editor);
  await sleep(SELECTION_MS);
  if (rootOf(editor).activeElement !== editor) throw new Error(`${quote(editor)} did not take the focus.`);
  if (isCode(editor)) return writeCode(editor, value);
  insertText(editor, value);
  return () => isSameText(mapText(editor).text, value);
}

export const isCode = (editor: Element): boolean => /mono|courier|consolas/i.test(getComputedStyle(editor).fontFamily);

/** Some code editors draw their text themselves, and take input through a text area too small to see. */
export const isEditorInput = (field: Element): field is HTMLTextAreaElement =>
  is(field, 'textarea') &&
  !field.name &&
  (field.offsetWidth < 16 || field.parentElement!.clientHeight === 0 || getComputedStyle(field).opacity === '0');

/** Pasted, because a code editor answers typing by indenting and closing brackets. */
export async function writeCode(input: HTMLElement, value: string): Promise<Kept> {
  focus(input);
  // A long text is drawn only in part, so only the editor itself can select it all.
  offerKey(/Mac|iP/.test(navigator.platform) ? 'Meta+a' : 'Control+a', input);
  await sleep(SELECTION_MS);
  if (!value) offerKey('Backspace', input);
  else if (!paste(input, value)) insertText(input, value);
  const drawn = is(input, 'textarea') ? findAncestor(input.parentElement, (part) => part.clientHeight > 16)! : input;
  const linesOf = (text: string): string[] =>
    text
      .split(/\r?\n/)
      .map((line) => line.trimEnd())
      .filter(Boolean);
  return () => {
    const shown = linesOf(mapText(drawn).text).filter((line) => drawn === input || !/^\d+$/.test(line));
    const wanted = linesOf(value);
    if (shown.join() === wanted.join()) return true;
    const isPart = shown.length > 10 && shown.every((line) => wanted.includes(line));
    return isPart && 'The editor draws only a part of a long text. That part is as given.';
  };
}

/** Returns whether the page took the text. */
export function paste(element: Element, text: string): boolean {
  const view = viewOf(element);
  const clipboardData = new view.DataTransfer();
  clipboardData.setData('text/plain', text);
  const event = new view.ClipboardEvent('paste', { bubbles: true, cancelable: true, composed: true });
  // Firefox ignores data that is given to the constructor.
  return !element.dispatchEvent(Object.defineProperty(event, 'clipboardData', { value: clipboardData }));
}

/** Selects the text but not the blocks around it. If those are selected, Firefox deletes them and the typing is lost. */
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
