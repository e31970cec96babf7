// Text that is a secret because of where it stands: under a caption, in a column, or as one part of a card number.
import { columnHeaderOf, textsBefore, wordsIn } from '../dom/nearby-text.ts';
import { meaningOf, meaningOfLead } from './caption-meaning.ts';
import { digitsOf, formsCardNumber, noteReference } from './card-numbers.ts';
import { isKnownSecret, rememberSecret } from './known-secrets.ts';
import { HIDDEN } from './sanitize.ts';
import { isSecretUnder, looksLikeCode } from './written-secrets.ts';

const MAX_CAPTION_LENGTH = 48;
const MAX_PARTS = 6;
/** `NodeFilter.SHOW_TEXT`. The index command runs this file in Node, which has no such global. */
const SHOW_TEXT = 4;
const SET_APART = /^(b|strong|code|kbd|samp)$/;
/** Text in these is judged with its field, or is not shown. */
const NOT_PROSE = 'option,textarea,script,style';

/** With the text that each node had, because a page may reuse the node for something else. */
const secretTexts = new WeakMap<Text, string>();

/** A text node's words as the model may see them. The result must still pass `sanitize`. */
export const tellableText = (node: Text): string => (secretTexts.get(node) === node.data ? HIDDEN : node.data);

export function hideTextIn(element: Element): void {
  for (const node of textNodesIn(element)) if (node.data.trim()) secretTexts.set(node, node.data);
}

/** Yields wherever the page may be given a turn. */
export function* noteSecretText(root: Document | ShadowRoot): Generator<void> {
  let parts: Text[] = [];
  for (const node of textNodesIn(root)) {
    const { data } = node;
    if (/\p{Nd}/u.test(data)) {
      const text = data.trim();
      if (looksLikeCode(text) || isKnownSecret(text)) yield judgeCode(node, text);
      if (/^\p{Nd}{3,6}$/u.test(text) && parts.push(node)) continue;
    } else if (SET_APART.test(node.parentElement?.localName ?? '') && /^\S{6,}$/.test(data)) {
      yield judgeWord(node);
    }
    if (!parts.length || /^[\s\p{Pd}.·]*$/u.test(data)) continue;
    byRow(parts).forEach(judgeParts);
    parts = [];
  }
  byRow(parts).forEach(judgeParts);
}

function judgeCode(node: Text, code: string): void {
  if (node.parentElement?.matches(NOT_PROSE)) return;
  const meaning = meaningOf(captionOfText(node));
  const isCard = meaning === 'card' && /^[\d -]{13,23}$/.test(code);
  if (isKnownSecret(code) || isCard || isSecretUnder(meaning, code)) {
    secretTexts.set(node, node.data);
    rememberSecret(code);
  } else if (meaning === 'reference') noteReference(code);
}

/** A password may be all letters. It is told from prose by being set apart, straight after "Password:". */
function judgeWord(node: Text): void {
  const caption = node.parentElement!.previousSibling?.textContent?.trim() ?? '';
  if (/[:：]$/.test(caption) && meaningOfLead(caption) === 'secret') secretTexts.set(node, node.data);
}

/** The column's header, or else the nearest words before the value. Other codes, as in a list of them, are passed over. */
function captionOfText(node: Text): string {
  const header = node.parentElement && columnHeaderOf(node.parentElement);
  const isCode = (text: string): boolean => looksLikeCode(text.trim());
  const list = node.parentElement?.closest('ul,ol');
  const before = header ? wordsIn(header) : textsBefore(node).texts.find((text) => !isCode(text));
  const caption = before ?? (list && textsBefore(list).texts[0]);
  // Words that have a number of their own, such as "Order 1042", are about that number.
  return caption && caption.trim().length <= MAX_CAPTION_LENGTH && !/\d{4}/.test(caption) ? caption : '';
}

/** A long run of numbers is several values, so each row of it is judged alone. */
function byRow(parts: Text[]): Text[][] {
  if (parts.length <= MAX_PARTS) return [parts];
  const rowOf = ({ parentElement }: Text): unknown => parentElement?.closest('tr,li') ?? parentElement?.parentElement;
  const rows: Text[][] = [];
  parts.forEach((part, index) => {
    if (!index || rowOf(part) !== rowOf(parts[index - 1]!)) rows.push([]);
    rows.at(-1)!.push(part);
  });
  return rows;
}

/** Short numbers in a row are one card number if they add up to one, unless each has a column of its own. */
function judgeParts(parts: Text[]): void {
  if (parts.length < 3 || parts.length > MAX_PARTS) return;
  for (const card of [5, 4, 3].flatMap((count) => [parts.slice(0, count), parts.slice(-count)])) {
    const groups = card.map(({ data }) => digitsOf(data));
    if (!formsCardNumber(groups)) continue;
    const headers = card.map(({ parentElement }) => parentElement && columnHeaderOf(parentElement));
    const captions = headers.map((header) => (header ? wordsIn(header).trim() : ''));
    const areColumns = new Set(captions.filter(Boolean)).size === card.length;
    if (areColumns && !captions.some((caption) => meaningOf(caption) === 'card')) continue;
    for (const node of card) secretTexts.set(node, node.data);
  }
}

function textNodesIn(root: Node): Text[] {
  const nodes: Text[] = [];
  const walker = (root.ownerDocument ?? (root as Document)).createTreeWalker(root, SHOW_TEXT);
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}
