import { describeAddress } from '../privacy/describe-address.ts';
import { isRendered, isText, parentOf } from '../dom/rendered-tree.ts';
import { lateRefusal } from './navigation-guard.ts';
import { isOffLimits, noteSecrets, sanitize } from '../privacy/secret-fields.ts';
import { pageTitle, wasLedHere } from '../read/reading.ts';
import { selectedRange } from '../read/selection.ts';
import { asData, clip } from '../dom/page-text.ts';

const MAX_SELECTION_LENGTH = 2000;

/** Given only an address, a small model invents others to open, or reads the page and claims to have acted. */
const HOW_TO_ACT =
  'To act on it, call page_read once and then one of these: a link, button or tab takes page_click; a field takes page_fill.';

/** Said again after a call's result, it would read as an order to do more. */
export const describeHowToAct = (): string => (wasLedHere() ? '' : HOW_TO_ACT);

/** Where the visitor is, and what they have selected. */
export function describeContext(): string {
  noteSecrets([document]);
  const lines = [`Address: ${describeAddress(location)}`, `Title: ${pageTitle()}`];
  const range = selectedRange();
  const selected = range && textOfRange(range);
  if (selected) lines.push(`Selected by the visitor: ${selected}`);
  return [asData(lines), lateRefusal()].filter(Boolean).join('\n');
}

function textOfRange(range: Range): string {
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
