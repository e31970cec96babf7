import { pause } from '../../../../common/abort.ts';
import { OFF_LIMITS } from '../../dom/marks.ts';
import { isText, rootOf, viewOf } from '../../dom/rendered-tree.ts';
import { sanitize } from '../../privacy/sanitize.ts';
import { valueOf } from '../../read/control-state.ts';
import { quote } from '../../read/names.ts';
import { focus } from '../pointer.ts';
import { isSameText } from './text-field.ts';
import type { Kept } from './kept.ts';

/** Editors keep a model of their own and discard changes to the DOM that do not arrive as typing. */
export async function writeRichText(editor: HTMLElement, value: string): Promise<Kept> {
  if (editor.querySelector(OFF_LIMITS))
    throw new Error(`${quote(editor)} holds private content, so only the visitor can edit it.`);
  const { ownerDocument } = editor;
  const view = viewOf(editor);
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
  return () => isSameText(valueOf(editor) ?? '', sanitize(value)) || isSameText(editor.innerText, value);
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
