import { describeAddress } from './address.ts';
import { isRendered, isText, parentOf } from './dom.ts';
import { lateRefusal } from './navigation.ts';
import { isOffLimits, noteSecrets, sanitize } from './privacy.ts';
import { pageTitle } from './report.ts';
import { selectedRange } from './selection.ts';
import { asData, clip } from './text.ts';

const MAX_SELECTION_LENGTH = 2000;

/** Where the visitor is, and what they have selected. */
export function describeContext(): string {
  noteSecrets([document]);
  const lines = [`Address: ${describeAddress(location, { withOrigin: true })}`, `Title: ${pageTitle()}`];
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
