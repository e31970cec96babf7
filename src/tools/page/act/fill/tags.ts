// The tags that stand for what is chosen in a field that holds several values.
import { boxOf, hasBorder } from '../../dom/field-box.ts';
import { fold } from '../../dom/page-text.ts';
import { childrenOf, findAncestor, isElement, isRendered, parentOf } from '../../dom/rendered-tree.ts';
import { poll, type Watch } from '../../dom/settle.ts';
import { choicesIn } from '../../read/choices.ts';
import { nameOf } from '../../read/names.ts';
import { offerKey } from '../keyboard.ts';
import { click, focus } from '../pointer/click.ts';
import { needsConfirming, reach } from '../target.ts';
import { typeText } from './text-field.ts';

/** A tag that has been removed may stay a moment, to fade out. */
const FADE_MS = 600;
const TAG_INPUT_CLASS = /(tag|chip|pill)s?[-_]?input|input[-_]?(tag|chip)s?(?![a-z])/i;
const CROSS = /^[×✕✖x]$/i;

/** Whether typed text becomes a tag here: the field has tags already, says so, or is built to hold them. */
export function takesTags(field: Element): boolean {
  if (boxOf(field) === field && !field.querySelector('input')) return false;
  if (boxOf(field).role === 'listbox') return true;
  const words = `${nameOf(field)} ${field.getAttribute('placeholder')}`;
  return (
    /\b(tags?|keywords|labels)\b|press enter/i.test(words) ||
    choicesIn(field).some(({ element }) => crossOf(element, field)) ||
    awaitsTags(field)
  );
}

/** An empty tag input looks like a text field, but its box is ready to wrap onto more lines, or is called after tags. */
function awaitsTags(field: Element): boolean {
  const box = boxOf(field);
  if (box === field) return false;
  const isForTags = (part: Element): boolean =>
    TAG_INPUT_CLASS.test(part.getAttribute('class') ?? '') ||
    (getComputedStyle(part).flexWrap === 'wrap' && hasBorder(box) && !box.querySelector('button,a[href]'));
  return isForTags(findAncestor(field, (part) => part === box || isForTags(part))!);
}

/** Whether these words in a field's box are one of several tags, which all look alike. */
export function isTag(field: Element, label: string): boolean {
  const choices = choicesIn(field);
  const tag = choices.find(({ text }) => fold(text) === fold(label))?.element;
  return choices.some(
    ({ element }) =>
      element !== tag && element.localName === tag?.localName && element.classList[0] === tag.classList[0],
  );
}

/** Backspace takes the last tag away, though some fields first select it or turn it back into text. */
export async function eraseTags(field: Element, input: HTMLInputElement, watch: Watch): Promise<void> {
  for (let left = 2 * choicesIn(field).length; left > 0 && choicesIn(field).length; left--) {
    if (input.value) typeText(input, '');
    focus(input);
    offerKey('Backspace', input);
    await watch.settled();
  }
}

/** Returns whether the tag had a cross to press. */
export async function removeTag(field: Element, label: string, watch: Watch): Promise<boolean> {
  const tag = choicesIn(field).find(({ text }) => fold(text) === fold(label));
  const cross = tag && crossOf(tag.element, field);
  if (!cross || (needsConfirming(cross) && !needsConfirming(field))) return false;
  await click(cross, { ...reach(field), element: cross });
  await poll(FADE_MS, watch.signal, () => !tag.element.isConnected);
  await watch.settled();
  return true;
}

/** The icon or button that shares a small box with a tag's words. */
function crossOf(words: Element, field: Element): Element | undefined {
  const others = [
    field,
    ...choicesIn(field)
      .map(({ element }) => element)
      .filter((element) => element !== words),
  ];
  const isOwnBox = (part: Element | null): part is Element =>
    !!part && !others.some((other) => part.contains(other)) && !part.querySelector('input');
  const isCross = (part: Element): boolean =>
    isRendered(part) &&
    (CROSS.test(part.textContent?.trim() ?? '') ||
      /^(remove|delete|close)/i.test(part.ariaLabel ?? '') ||
      (!part.textContent?.trim() && part.matches('button,svg,i,[role=button]')));
  for (let tag: Element | null = words; isOwnBox(tag); tag = parentOf(tag)) {
    // A picture before the words is an emblem, so the last one is taken.
    const cross = descendantsOf(tag).findLast(isCross);
    if (cross) return cross;
  }
}

const descendantsOf = (element: Element): Element[] =>
  childrenOf(element)
    .filter(isElement)
    .flatMap((child) => [child, ...descendantsOf(child)]);
