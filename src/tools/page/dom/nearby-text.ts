// The words by which a visitor would tell what a field or a value is, where the markup does not say.
// They include private text, so they are for judging and never for telling.
import { childrenOf, is, isElement, isText } from './rendered-tree.ts';

export const FIELD =
  'input:not([type=hidden],[type=submit],[type=button],[type=image]),select,textarea,[contenteditable]:not([contenteditable=false]),[role=textbox]';

const MAX_LENGTH = 200;
const MAX_LEVELS = 6;
const MAX_SIBLINGS = 24;
const MAX_TEXTS = 3;

type Side = 'previousSibling' | 'nextSibling';

export interface Stretch {
  /** Nearest first. Each has letters in it. */
  texts: string[];
  /** Whether another field ended the search. */
  metField: boolean;
}

export const hasLetters = (text: string): boolean => /\p{L}/u.test(text);

/** The start of a node's text, without what its fields hold. */
export function wordsIn(node: Node): string {
  if (isText(node)) return node.data.slice(0, MAX_LENGTH);
  if (!isElement(node) || node.matches(`${FIELD},script,style`)) return '';
  let words = node.getAttribute('alt') ?? node.ariaLabel ?? '';
  for (const child of childrenOf(node)) {
    if (words.length > MAX_LENGTH) break;
    words += isText(child) ? wordsIn(child) : ` ${wordsIn(child)} `;
  }
  return words;
}

/** The texts that come before a node, back to the previous field or the start of its form. */
export function textsBefore(node: Node): Stretch {
  const texts: string[] = [];
  for (const level of levelsOf(node)) {
    const stretch = textsBeside(level, 'previousSibling');
    texts.push(...stretch.texts);
    if (stretch.metField || texts.length >= MAX_TEXTS) return { ...stretch, texts: texts.slice(0, MAX_TEXTS) };
  }
  return { texts, metField: false };
}

/** The text after a field, where captions follow: in a box that it has to itself, or in one that starts with a field. */
export function textAfter(field: Element): string | undefined {
  const first = field.parentElement?.firstElementChild;
  const captionsFollow = first?.matches(FIELD) && !textsBeside(first, 'previousSibling').texts.length;
  if (captionsFollow && field.parentElement!.lastElementChild?.matches('br'))
    return textsBeside(field, 'nextSibling').texts[0];
  for (const level of levelsOf(field).slice(0, 3)) {
    const { texts, metField } = textsBeside(level, 'nextSibling');
    if (metField || textsBeside(level, 'previousSibling').metField) return;
    if (texts.length) return texts[0];
  }
}

export function columnHeaderOf(element: Element): Element | undefined {
  const cell = element.closest('td,[role=cell],[role=gridcell]');
  const row = cell?.parentElement;
  const firstRow = row?.closest('table,[role=table],[role=grid]')?.querySelector('tr,[role=row]');
  if (!firstRow || firstRow === row) return;
  const header = firstRow.children[[...row!.children].indexOf(cell!)];
  return header?.matches('th,thead *,[role=columnheader]') ? header : undefined;
}

/** The caption over a field, where a row of captions stands over a row of as many fields. */
export function captionAbove(field: Element): Element | undefined {
  const cell = (levelsOf(field).slice(0, 3) as Element[]).find((level) => level.parentElement?.children[1]);
  const captions = cell?.parentElement!.previousElementSibling;
  if (!captions || captions.children[MAX_SIBLINGS] || holdsField(captions)) return;
  const cells = [...cell.parentElement!.children];
  const isGrid = cells.length === captions.childElementCount && cells.every(holdsField);
  return isGrid && [...captions.children].every((caption) => hasLetters(wordsIn(caption)))
    ? captions.children[cells.indexOf(cell)]
    : undefined;
}

/** The node and its nearest ancestors, through shadow roots, short of a form or the body. */
function levelsOf(node: Node): Node[] {
  const levels = [node];
  while (levels.length < MAX_LEVELS) {
    const { parentElement, parentNode } = levels.at(-1)!;
    const parent = parentElement ?? (parentNode as ShadowRoot | null)?.host;
    if (!parent || parent.matches('form,body')) break;
    levels.push(parent);
  }
  return levels;
}

function textsBeside(node: Node, side: Side): Stretch {
  const texts: string[] = [];
  let sibling = node[side];
  for (let count = 0; sibling && count < MAX_SIBLINGS && texts.length < MAX_TEXTS; count++, sibling = sibling[side]) {
    if (isElement(sibling) && holdsField(sibling)) return { texts, metField: true };
    // "Forgot your password?" is not a caption.
    const words = is(sibling as Element, 'a', 'button') ? '' : wordsIn(sibling);
    if (hasLetters(words)) texts.push(words);
  }
  return { texts, metField: false };
}

const holdsField = (element: Element): boolean =>
  element.matches(FIELD) || !!element.querySelector(FIELD) || !!element.shadowRoot?.querySelector(FIELD);
