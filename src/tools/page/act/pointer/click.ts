import type { Point } from '../../dom/hit-test.ts';
import { CONFIRM, startsOffLimits } from '../../dom/marks.ts';
import { nextTask } from '../../dom/next-task.ts';
import { contains, findAncestor, focusedElement, isOnPage } from '../../dom/rendered-tree.ts';
import { CONTROL, isTextField } from '../../dom/roles.ts';
import { hasRef } from '../../read/refs.ts';
import { fire, movePointer } from './pointer.ts';

export interface Press {
  count?: number;
  button?: 'left' | 'right';
}

/** Sends everything that a mouse would, because menus open on `pointerdown` or `mousedown` and not on `click`. */
export async function click(element: Element, point: Point, { count = 1, button = 'left' }: Press = {}): Promise<void> {
  // A control may redraw its content under the pointer.
  const here = (): Point => (isOnPage(point.element) ? point : { ...point, element });
  const [number, buttons] = button === 'left' ? [0, 1] : [2, 2];
  movePointer(point);
  if (!isOnPage(element)) throw new Error('The control left the page before it could be clicked. Call page_read.');
  for (let detail = 1; detail <= count && isOnPage(element); detail++) {
    const init = { detail, button: number };
    const sendsMouseEvents = fire('pointerdown', here(), { ...init, buttons });
    if (sendsMouseEvents && fire('mousedown', here(), { ...init, buttons })) {
      moveFocus(element);
      if (detail > 1) selectAround(here(), detail === 2 ? 'word' : 'paragraph');
    }
    // A real press lasts long enough for the page to draw what it opened.
    await nextTask();
    fire('pointerup', here(), init);
    if (sendsMouseEvents) fire('mouseup', here(), init);
    if (isOnPage(element)) fire(button === 'left' ? 'click' : 'contextmenu', here(), init);
    if (detail === 2 && button === 'left' && isOnPage(element)) fire('dblclick', here(), init);
    if (detail < count) await nextTask();
  }
}

/** The innermost element, as with a real pointer, unless that would operate something other than what was named. */
export function receiverOf(element: Element, hit: Element): Element {
  if (!contains(element, hit)) return element;
  // An option may be drawn as a box to tick, which does its work.
  const isOwnTick = (inner: Element): boolean =>
    element.role === 'option' && inner.matches(`:is(label,[type=checkbox]):not(${CONFIRM})`) && !startsOffLimits(inner);
  const nearest = findAncestor(
    hit,
    (inner) => inner === element || (!isOwnTick(inner) && (isSeparate(inner) || hasRef(inner))),
  );
  return nearest === element ? hit : element;
}

/** Something that needs an approval of its own, whatever it lies in. */
export const isSeparate = (element: Element): boolean =>
  startsOffLimits(element) || element.matches(`${CONTROL},label,${CONFIRM}`);

/** A double click selects a word, and a triple click a paragraph. */
function selectAround({ x, y, element }: Point, unit: 'word' | 'paragraph'): void {
  if (isTextField(element)) return element.select();
  const selection = element.ownerDocument.getSelection();
  const caret = element.ownerDocument.caretPositionFromPoint?.(x, y);
  if (getComputedStyle(element).userSelect === 'none' || element.closest('button')) return;
  if (unit === 'paragraph')
    selection?.selectAllChildren(findAncestor(element, (it) => getComputedStyle(it).display !== 'inline')!);
  else if (caret && element.contains(caret.offsetNode)) {
    selection?.collapse(caret.offsetNode, caret.offset);
    selection?.modify('move', 'backward', unit);
    selection?.modify('extend', 'forward', unit);
  }
}

export function moveFocus(element: Element): void {
  const focusable = findAncestor(element, (ancestor) => ancestor.matches(`${CONTROL},[tabindex]`));
  if (focusable) focus(focusable);
  else (focusedElement(element.ownerDocument) as HTMLElement | null)?.blur();
}

export function focus(element: Element): void {
  (element as HTMLElement).focus({ preventScroll: true });
}
