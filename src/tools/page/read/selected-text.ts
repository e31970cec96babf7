import { isOffLimits } from '../dom/marks.ts';
import { clip, squash } from '../dom/page-text.ts';
import { isElement, isRendered, isText, parentOf } from '../dom/rendered-tree.ts';
import { HIDDEN, sanitize } from '../privacy/sanitize.ts';
import { tellableText } from '../privacy/secret-text.ts';

const MAX_SELECTION_LENGTH = 2000;
/** How far beyond each end of a selection a secret that it cuts through is looked for. */
const MARGIN = 300;

/** A selection may hold part of a secret, or leave out the words that give it away, so its surroundings are judged too. */
export function textOfRange(range: Range): string {
  const selected = sanitize(readRange(range));
  const around = readRange(widened(range));
  const tellable = sanitize(around);
  if (tellable === squash(around)) return clip(selected, MAX_SELECTION_LENGTH);
  const words = selected.split(' ').map((word) => (tellable.includes(word) ? word : HIDDEN));
  return clip(words.join(' '), MAX_SELECTION_LENGTH);
}

/** The range with the text just before and after it, in the same paragraphs. */
function widened(range: Range): Range {
  const wider = range.cloneRange();
  const blockOf = (node: Node): Node => {
    const block = (isElement(node) ? node : node.parentElement)?.closest('p,li,tr,div,dd,pre');
    return block && block.textContent!.length <= MAX_SELECTION_LENGTH ? block : node;
  };
  const [first, last] = [blockOf(range.startContainer), blockOf(range.endContainer)];
  if (isText(first)) wider.setStart(first, Math.max(range.startOffset - MARGIN, 0));
  else if (first !== range.startContainer) wider.setStart(first, 0);
  if (isText(last)) wider.setEnd(last, Math.min(range.endOffset + MARGIN, last.length));
  else if (last !== range.endContainer) wider.setEnd(last, last.childNodes.length);
  return wider;
}

function readRange(range: Range): string {
  const walker = document.createTreeWalker(range.commonAncestorContainer);
  let text = '';
  let node: Node | null = (walker.currentNode = range.startContainer);
  for (; node && text.length < MAX_SELECTION_LENGTH * 4; node = walker.nextNode()) {
    if (range.comparePoint(node, 0) > 0) break;
    if (!range.intersectsNode(node)) continue;
    if (!isText(node)) {
      if (/^(BR|P|DIV|LI|T[DH]|D[DT]|H\d)$/.test(node.nodeName)) text += ' ';
      continue;
    }
    const parent = parentOf(node);
    if (!parent || parent.matches('textarea,option') || !isRendered(parent) || isOffLimits(parent)) continue;
    const start = node === range.startContainer ? range.startOffset : 0;
    const end = node === range.endContainer ? range.endOffset : undefined;
    text += tellableText(node) === node.data ? node.data.slice(start, end) : HIDDEN;
  }
  return text;
}
