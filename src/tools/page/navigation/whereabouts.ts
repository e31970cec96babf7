import type { IntentContext } from '../../../agent/tools/tool.ts';
import { asData } from '../dom/page-text.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { noteSecrets } from '../privacy/note-secrets.ts';
import type { Line } from '../read/lines.ts';
import { pageTitle } from '../read/reading.ts';
import { latestLines } from '../read/scan.ts';
import { textOfRange } from '../read/selected-text.ts';
import { selectedRange } from '../read/selection.ts';
import { wasLedHere } from './arrival.ts';
import { lateNews } from './navigation-guard.ts';
import { describeMoveSince } from './visitor-moves.ts';

// Without these a small model invents addresses to open, or only reads the page and claims to have acted.
const FILL = 'use page_fill for only the fields that must change';
export const HOW_TO = {
  click: 'To act, use page_click on a button, tab or link.',
  fill: `To act, ${FILL}.`,
  submit: `To act, ${FILL}, then page_click if a button, tab or link is needed.`,
  goOrSubmit: `To act, use page_click to go to a link or tab. On a form, ${FILL}, then page_click if a button is needed.`,
};
const FIELD =
  'input:not([type=submit],[type=button],[type=image],[type=reset]),select,textarea,[contenteditable],[role=combobox],[role=slider],[role=switch],[role=checkbox],[role=radio]';

let hint: { askedAt: number; text: string } | undefined;

/**
 * One hint for each message: after a result, a model takes another as an order to act again. For the same reason there
 * is none on a page that a call led to.
 */
export function describeHowToAct({ askedAt = 0 }: Partial<IntentContext> = {}): string {
  if (hint?.askedAt !== askedAt) hint = { askedAt, text: howToActOn(latestLines()) };
  return wasLedHere() ? '' : hint.text;
}

/** A small model uses the tools in the order that it is told of them, whether or not the page has a use for them. */
function howToActOn(lines: Line[]): string {
  const controls = lines.filter(({ state }) => state !== undefined);
  const others = controls.filter(({ element }) => !element.matches(FIELD));
  if (!lines.length) return HOW_TO.submit;
  if (others.length === controls.length) return HOW_TO.click;
  if (!others.length) return HOW_TO.fill;
  return others.some(({ element }) => element.matches('a[href],[role=link],[role=tab]'))
    ? HOW_TO.goOrSubmit
    : HOW_TO.submit;
}

/** Where the visitor is, and what they have selected. */
export function describeContext({ askedAt = Infinity }: Partial<IntentContext> = {}): string {
  noteSecrets(document);
  const lines = [`URL: ${describeAddress(location)}`, `Title: ${pageTitle()}`];
  const range = selectedRange();
  const selected = range && textOfRange(range);
  if (selected) lines.push(`Selected by the visitor: ${selected}`);
  return [asData(lines), ...lateNews(), describeMoveSince(askedAt)].filter(Boolean).join('\n');
}
