// Selects or replaces a part of a text, and leaves the rest as it is.
import { ToolError, type ToolContext } from '../../../../agent/tools/tool.ts';
import { OFF_LIMITS } from '../../dom/marks.ts';
import { asData, squash } from '../../dom/page-text.ts';
import { isText, rootOf } from '../../dom/rendered-tree.ts';
import { isEditor, isTextField } from '../../dom/roles.ts';
import { sleep } from '../../dom/settle.ts';
import { mapText, rangeOf } from '../../dom/text-map.ts';
import { noteSecrets } from '../../privacy/note-secrets.ts';
import { HIDDEN, sanitizeKeepingSpace } from '../../privacy/sanitize.ts';
import { isSecret } from '../../privacy/secret-fields.ts';
import { tellableText } from '../../privacy/secret-text.ts';
import { describeField } from '../../read/control-state.ts';
import { quote } from '../../read/names.ts';
import { act, type Action, type Outcome } from '../act.ts';
import { announceInput } from '../announce-input.ts';
import { insertText, offerInput } from '../keyboard.ts';
import { focus } from '../pointer/click.ts';
import { fire } from '../pointer/pointer.ts';
import { reach } from '../target.ts';
import { isCode, paste, SELECTION_MS } from './rich-text.ts';
import { typeText } from './text-field.ts';
import { withUndo } from './undo-fill.ts';

const textIn = (element: Element): string => (isTextField(element) ? element.value : mapText(element).text);

/** Where the words start. They are looked for only in what the model may read, so that no secret can be probed. */
export function locateText(element: Element, find: string): number {
  noteSecrets(rootOf(element));
  if (isSecret(element) || element.querySelector(OFF_LIMITS))
    throw new ToolError('forbidden', `${quote(element)} holds something private, so it cannot be edited in part.`);
  const text = textIn(element);
  const told = sanitizeKeepingSpace(isTextField(element) ? text : mapText(element, tellableText).text);
  const open = told.split(HIDDEN);
  const count = open.reduce((sum, stretch) => sum + stretch.split(find).length - 1, 0);
  if (count > 1) throw new Error(`Those words are in ${quote(element)} ${count} times. Add the words around them.`);
  const stretch = open.find((stretch) => stretch.includes(find));
  const start = stretch === undefined ? -1 : text.indexOf(find, Math.max(text.indexOf(stretch), 0));
  if (start < 0) throw new Error(`Those exact words are not in ${quote(element)}. Call page_read to see its text.`);
  return start;
}

export async function editText(
  element: Element,
  find: string,
  replace: string | undefined,
  context: ToolContext,
): Promise<string> {
  const start = locateText(element, find);
  if (replace === undefined) return select(element, start, start + find.length, context);
  if (isTextField(element) ? element.readOnly : !isEditor(element))
    throw new Error(`${quote(element)} cannot be edited.`);
  const text = textIn(element);
  const wanted = text.slice(0, start) + replace + text.slice(start + find.length);
  const perform: Action['perform'] = async ({ modal }) => {
    reach(element, modal);
    if (isTextField(element)) return typeText(element, wanted);
    // What the two have in common is left alone, and so keeps its formatting.
    const [head, tail] = commonEnds(find, replace);
    await replaceRange(element, start + head, start + find.length - tail, replace.slice(head, replace.length - tail));
  };
  const verify = (): Outcome => {
    const failed = isCode(element) ? textIn(element) !== wanted : squash(textIn(element)) !== squash(wanted);
    return {
      failed,
      told: [element],
      text: `${failed ? 'The text is not as you asked.' : 'Edited.'}\n${asData([describeField(element)])}`,
    };
  };
  return withUndo([element], context, () =>
    act({ done: `Began to edit ${quote(element)}.`, targets: [element], perform, verify }, context),
  );
}

function select(element: Element, from: number, to: number, context: ToolContext): Promise<string> {
  const words = textIn(element).slice(from, to);
  const perform: Action['perform'] = async ({ modal }) => {
    const point = reach(element, modal);
    await setSelection(element, from, to);
    // A toolbar for the selection appears when the button is let go.
    fire('mouseup', point);
  };
  const verify = (): Outcome => {
    const selected = isTextField(element)
      ? element.value.slice(element.selectionStart ?? 0, element.selectionEnd ?? 0)
      : String(element.ownerDocument.getSelection());
    const failed = squash(selected).toLowerCase() !== squash(words).toLowerCase();
    return {
      failed,
      told: [],
      text: failed ? 'The page did not keep the selection.' : `Selected the words in ${quote(element)}.`,
    };
  };
  return act({ done: 'Began to select.', targets: [element], perform, verify }, context);
}

async function setSelection(element: Element, from: number, to: number): Promise<void> {
  focus(element);
  if (isTextField(element)) return element.setSelectionRange(from, to);
  const { startContainer, startOffset, endContainer, endOffset } = rangeOf(mapText(element), from, to);
  element.ownerDocument.getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  await sleep(SELECTION_MS);
}

async function replaceRange(editor: Element, from: number, to: number, text: string): Promise<void> {
  if (from === to && !text) return;
  await setSelection(editor, from, to);
  const { startContainer: node, startOffset, endContainer, endOffset } = rangeOf(mapText(editor), from, to);
  const staysInNode =
    node === endContainer && isText(node) && endOffset - startOffset === to - from && !text.includes('\n');
  if (text && isCode(editor) && paste(editor, text)) return;
  if (!staysInNode) return insertText(editor, text);
  // Typing over the whole of a link would remove the link.
  if (!offerInput(editor, text)) return;
  node.replaceData(startOffset, to - from, text);
  announceInput(editor);
}

/** How many characters two texts share at their start, and then at their end, in whole words. */
function commonEnds(a: string, b: string): [number, number] {
  const [left, right] = [a, b].map((text) => text.split(/(\s+)/)) as [string[], string[]];
  let [head, tail] = [0, 0];
  while (left.length && left[0] === right[0]) head += (left.shift(), right.shift()!).length;
  while (left.length && left.at(-1) === right.at(-1)) tail += (left.pop(), right.pop()!).length;
  return [head, tail];
}
