// What can be done with an element that has no role. A script cannot list an element's listeners, so this goes by what a
// visitor would: the cursor, the focus and the shape of things.
import { childrenOf, is, isElement, isRendered, isText, rootOf } from '../dom/rendered-tree.ts';
import { CONTROL, hasHandler, isSliderHandle } from '../dom/roles.ts';
import { DRAG_CURSOR } from '../dom/style-rules.ts';
import { textOf } from './names.ts';

/** `several` is a clickable area whose parts may each do something else, so that it must not have one ref. */
export type Affordance = 'button' | 'draggable' | 'slider' | 'box' | 'several';

const SAYS_DRAGGABLE = '[draggable=true],[aria-grabbed],[aria-roledescription*=sortable],[aria-roledescription*=drag]';
/** A link with no address that is not an anchor either. */
const SCRIPTED_LINK = 'a[class]:not([name],:empty)';
const EMPHASIS = 'b,i,em,strong,small,sup,sub,mark,u,s';
const MIN_BOX_SIZE = 12;

export const saysDraggable = (element: Element): boolean => element.matches(SAYS_DRAGGABLE);

/** `cursor` is set only where it starts, and `isPart` inside an area of `several`. */
export function affordanceOf(element: Element, cursor: string | undefined, isPart: boolean): Affordance | undefined {
  // A framework may set a handler on the element that it renders into.
  const isHandled = hasHandler(element) && (element.hasAttribute('onclick') || !element.matches('main,body>*'));
  const isMarked = element.matches(`[tabindex],[aria-sort],${SCRIPTED_LINK},${SAYS_DRAGGABLE}`);
  if (!cursor && !isPart && !isHandled && !isMarked) return isBox(element) ? 'box' : undefined;
  if (is(element, 'html', 'body') || (isHandled && cursor !== 'pointer' && isLabel(element))) return;
  if (isSliderHandle(element)) return 'slider';
  const takesFocus = element.hasAttribute('tabindex') && (element as HTMLElement).tabIndex >= 0;
  const holdsControl = hasControlInside(element);
  if (saysDraggable(element)) return 'draggable';
  if (cursor && DRAG_CURSOR.test(cursor) && !(holdsControl && !textOf(element, CONTROL))) return 'draggable';
  if (element.matches('th,[role=columnheader]') && !holdsControl && element.textContent?.trim()) return 'button';
  if (cursor === 'pointer' || isPart || element.hasAttribute('onclick') || (isHandled && !holdsControl)) {
    // A mere wrapper of controls offers nothing that they do not.
    if (holdsControl) return textOf(element, CONTROL) ? (isHandled || takesFocus ? 'button' : 'several') : undefined;
    if (hasSeveralParts(element, isHandled)) return 'several';
    return !isPart || isHandled || isPartOfItsOwn(element) ? 'button' : undefined;
  }
  const isFocusTrap = !element.firstChild && !element.ariaLabel;

  if (holdsControl || element.role || is(element, 'pre')) return;
  if (takesFocus && /auto|scroll/.test(getComputedStyle(element).overflowY) && element.childElementCount > 1) return;
  if (takesFocus && !isFocusTrap)
    return is(element, 'ul', 'ol') || hasSeveralParts(element, true) ? 'several' : 'button';
  if (element.matches(SCRIPTED_LINK)) return 'button';
}

const hasControlInside = (element: Element): boolean =>
  childrenOf(element)
    .filter(isElement)
    .some((child) => child.matches(CONTROL) || hasControlInside(child));

/** A label's handler only passes the focus on. */
const isLabel = (element: Element): boolean =>
  !!element.id && !!rootOf(element).querySelector(`[aria-labelledby~="${CSS.escape(element.id)}"]`);

function hasSeveralParts(element: Element, isHandled: boolean): boolean {
  if (element.localName === 'svg') return false;
  const children = childrenOf(element);
  const parts = children.filter(isElement).filter(isPartOfItsOwn);
  const worded = parts.filter((part) => part.textContent?.trim());
  if (children.some((child) => isText(child) && child.data.trim()))
    return !isHandled && worded.filter((part) => !part.matches(EMPHASIS)).length > 1;
  // An icon before the only words is their emblem.
  const only = parts.length === 1 || (parts.length === 2 && worded[0] === parts[1]) ? parts.at(-1) : undefined;
  if (only) return hasHandler(only) || hasSeveralParts(only, isHandled);
  if (!isHandled || is(element, 'tr')) return !isHandled && parts.length > 1;
  // One handler may serve a list of like items, and tell them apart by the event's target.
  const isAlike = (part: Element): boolean =>
    part.localName === parts[0]!.localName && part.classList[0] === parts[0]!.classList[0];
  return parts.length > 1 && (parts.every(isAlike) || parts.every(hasHandler));
}

/** Words, an icon or a patch of colour, as opposed to a spacer or a ripple. */
function isPartOfItsOwn(element: Element): boolean {
  if (!isRendered(element)) return is(element, 'slot');
  if (element.textContent?.trim()) return true;
  const { width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) < 6) return false;
  if (element.matches('svg,img,i,[aria-label],[title],:has(svg,img,i)') || isBox(element)) return true;
  return hasImage(getComputedStyle(element)) || /^"[^"]/.test(getComputedStyle(element, '::before').content);
}

const hasImage = ({ backgroundImage, content }: CSSStyleDeclaration): boolean =>
  /url\(/.test(backgroundImage + content);

/** One of a row of empty boxes, such as colour swatches or the squares of a board. Only its looks tell it apart. */
function isBox(element: Element): boolean {
  if (element.firstChild || !is(element, 'div', 'span', 'li')) return false;
  const isTwin = (other: Element | null): boolean => other?.localName === element.localName && !other.firstChild;
  if (!isTwin(element.previousElementSibling) && !isTwin(element.nextElementSibling)) return false;
  const { width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) < MIN_BOX_SIZE || width > 3 * height) return false;
  const style = getComputedStyle(element);
  const hasBorder =
    parseFloat(style.borderRightWidth) + parseFloat(style.borderTopWidth) + parseFloat(style.borderLeftWidth) > 0;
  return style.opacity !== '0' && (style.backgroundColor !== 'rgba(0, 0, 0, 0)' || hasImage(style) || hasBorder);
}
