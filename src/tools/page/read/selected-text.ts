import { isOffLimits } from '../dom/marks.ts';
import { clip } from '../dom/page-text.ts';
import { isRendered, isText, parentOf } from '../dom/rendered-tree.ts';
import { sanitize } from '../privacy/sanitize.ts';

const MAX_SELECTION_LENGTH = 2000;

export function textOfRange(range: Range): string {
  const walker = document.createTreeWalker(range.commonAncestorContainer);
  let text = '';
  let node: Node | null = (walker.currentNode = range.startContainer);
  for (; node && text.length < MAX_SELECTION_LENGTH * 4; node = walker.nextNode()) {
    if (range.comparePoint(node, 0) > 0) break;
    if (!range.intersectsNode(node)) continue;
    if (!isText(node)) {
      if (/^(BR|P|DIV|LI|T[DH]|H\d)$/.test(node.nodeName)) text += ' ';
      continue;
    }
    const parent = parentOf(node);
    if (!parent || parent.matches('textarea,option') || !isRendered(parent) || isOffLimits(parent)) continue;
    const end = node === range.endContainer ? range.endOffset : undefined;
    text += node.data.slice(node === range.startContainer ? range.startOffset : 0, end);
  }
  return clip(sanitize(text), MAX_SELECTION_LENGTH);
}
