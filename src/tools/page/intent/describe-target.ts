// Names a target as the visitor would: by its label, and by the row or dialog that tells it from others.
import { say } from '../../wording/say.ts';
import { labelsOf } from '../dom/labels.ts';
import { isOffLimits } from '../dom/marks.ts';
import { clip, squash } from '../dom/page-text.ts';
import { closest, contains, findAncestor, parentOf, referencedBy, rootOf } from '../dom/rendered-tree.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { contentOf, nameOf, textOf } from '../read/names.ts';

const ROW = 'tr,[role=row]';
export const DIALOG = 'dialog,[role=dialog],[role=alertdialog]';
const HEADING = 'h1,h2,h3,h4,h5,h6,[role=heading],legend';
const BUTTONS = 'button,[role=button],[role=menu]';
const MAX_LENGTH = 60;
const MAX_LEVELS = 6;

export const quoted = (text: string, length = MAX_LENGTH): string => say('quoted', clip(text, length));

/** "'Delete' in the row 'Invoice 1042, Acme'". */
export function describeTarget(element: Element, name = nameOf(element)): string {
  return withSetting(element, name ? quoted(name) : say('unnamed'));
}

export function withSetting(element: Element, words: string): string {
  const setting = settingOf(element);
  return setting ? say(closest(element, ROW) ? 'inRow' : 'inPart', words, quoted(setting)) : words;
}

/** What the row, card or dialog around a control is about. Empty where the control's own name is enough. */
export function settingOf(element: Element): string {
  const row = closest(element, ROW);
  if (row) {
    const cells = [...row.children].filter((cell) => !contains(cell, element) && !isOffLimits(cell));
    const texts = cells.map((cell) => squash(textOf(cell, BUTTONS))).filter(Boolean);
    if (texts.length) return texts.slice(0, 2).join(', ');
  }
  return cardTitleOf(element) || (element.matches(BUTTONS) ? dialogTitleOf(element) : '');
}

export function dialogTitleOf(element: Element): string {
  const dialog = closest(element, DIALOG);
  const title = dialog && (referencedBy(dialog, 'aria-labelledby')[0] ?? dialog.querySelector(HEADING));
  return squash(title && !isOffLimits(title) ? textOf(title) : sanitize(dialog?.ariaLabel ?? ''));
}

/** The element itself, and others that are written the same. */
export function lookalikesOf(element: Element): Element[] {
  const name = nameOf(element);
  return [...rootOf(element).querySelectorAll(CSS.escape(element.localName))].filter(
    (other) =>
      other.textContent === element.textContent &&
      other.getAttribute('type') === element.getAttribute('type') &&
      !isOffLimits(other) &&
      nameOf(other) === name,
  );
}

/** Whether the site gave the control a name in words, as opposed to one guessed from its icon or its code. */
export function hasName(element: Element): boolean {
  const given = ['aria-label', 'title', 'placeholder'].map((name) => element.getAttribute(name) ?? '');
  const labels = [...labelsOf(element), ...referencedBy(element, 'aria-labelledby')].map((label) => textOf(label));
  return /[\p{L}\d]/u.test([contentOf(element), ...given, ...labels].join(''));
}

/** For a control that is repeated down a list: the words of the largest block that holds this one alone. */
function cardTitleOf(element: Element): string {
  const others = lookalikesOf(element).filter((other) => other !== element);
  if (!others.length) return '';
  const shared = new Set<Element>();
  for (const other of others) findAncestor(other, (ancestor) => shared.has(ancestor) || !shared.add(ancestor));
  let card = element;
  for (let level = 0; level < MAX_LEVELS && parentOf(card) && !shared.has(parentOf(card)!); level++) {
    card = parentOf(card)!;
  }
  if (card === element || card.matches('html,body')) return '';
  const heading = card.querySelector(HEADING);
  return squash(textOf(heading && !isOffLimits(heading) ? heading : card, BUTTONS));
}
