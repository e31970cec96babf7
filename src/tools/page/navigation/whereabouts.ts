import type { IntentContext } from '../../../agent/tools/tool.ts';
import { asData } from '../dom/page-text.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { noteSecrets } from '../privacy/note-secrets.ts';
import { pageTitle } from '../read/reading.ts';
import { latestLines } from '../read/scan.ts';
import { textOfRange } from '../read/selected-text.ts';
import { selectedRange } from '../read/selection.ts';
import { wasLedHere } from './arrival.ts';
import { lateNews } from './navigation-guard.ts';
import { describeMoveSince } from './visitor-moves.ts';

// Without these a small model invents addresses to open, or only reads the page and claims to have acted.
const HOW_TO_ACT =
  'To act, use page_fill for only the fields that must change, then page_click if a button, tab or link is needed.';
const HOW_TO_CLICK = 'To act, use page_click on a button, tab or link.';
const FIELD =
  'input,select,textarea,[contenteditable],[role=combobox],[role=slider],[role=switch],[role=checkbox],[role=radio]';

let hint: { askedAt: number; text: string } | undefined;

/**
 * One hint for each message: after a result, a model takes another as an order to act again. For the same reason there
 * is none on a page that a call led to.
 */
export function describeHowToAct({ askedAt = 0 }: Partial<IntentContext> = {}): string {
  if (hint?.askedAt !== askedAt) {
    const lines = latestLines();
    const hasNoField = lines.length > 0 && !lines.some(({ element }) => element.matches(FIELD));
    hint = { askedAt, text: hasNoField ? HOW_TO_CLICK : HOW_TO_ACT };
  }
  return wasLedHere() ? '' : hint.text;
}

/** Where the visitor is, and what they have selected. */
export function describeContext({ askedAt = Infinity }: Partial<IntentContext> = {}): string {
  noteSecrets(document);
  const lines = [`Address: ${describeAddress(location)}`, `Title: ${pageTitle()}`];
  const range = selectedRange();
  const selected = range && textOfRange(range);
  if (selected) lines.push(`Selected by the visitor: ${selected}`);
  return [asData(lines), ...lateNews(), describeMoveSince(askedAt)].filter(Boolean).join('\n');
}
