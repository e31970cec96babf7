import type { IntentContext } from '../../../agent/tools/tool.ts';
import { asData } from '../dom/page-text.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { noteSecrets } from '../privacy/note-secrets.ts';
import { pageTitle } from '../read/reading.ts';
import { textOfRange } from '../read/selected-text.ts';
import { selectedRange } from '../read/selection.ts';
import { wasLedHere } from './arrival.ts';
import { lateNews } from './navigation-guard.ts';
import { describeMoveSince } from './visitor-moves.ts';

/** Without this hint a small model invents addresses to open, or only reads the page and claims to have acted. */
const HOW_TO_ACT =
  'To act, use page_fill for fields and page_click for a button, tab or link. Make every call that the request needs, in order.';

/** Left out on a page that a call led to: after that call's result, a model takes the hint as an order to act again. */
export const describeHowToAct = (): string => (wasLedHere() ? '' : HOW_TO_ACT);

/** Where the visitor is, and what they have selected. */
export function describeContext({ askedAt = Infinity }: Partial<IntentContext> = {}): string {
  noteSecrets(document);
  const lines = [`Address: ${describeAddress(location)}`, `Title: ${pageTitle()}`];
  const range = selectedRange();
  const selected = range && textOfRange(range);
  if (selected) lines.push(`Selected by the visitor: ${selected}`);
  return [asData(lines), ...lateNews(), describeMoveSince(askedAt)].filter(Boolean).join('\n');
}
