import type { Point } from '../dom/hit-test.ts';
import { CONFIRM, startsOffLimits } from '../dom/marks.ts';
import { nextTask } from '../dom/next-task.ts';
import { contains, findAncestor, focusedElement, isOnPage, viewOf } from '../dom/rendered-tree.ts';
import { CONTROL } from '../dom/roles.ts';

/** Sends everything that a mouse would, because menus open on `pointerdown` or `mousedown` and not on `click`. */
export async function click(element: Element, point: Point): Promise<void> {
  const view = viewOf(element);
  const receiver = receiverOf(element, point.element);
  const fire = (type: string, buttons = 0): boolean => {
    const bubbles = !type.endsWith('enter');
    const Event = type.startsWith('mouse') ? view.MouseEvent : view.PointerEvent;
    // A control may redraw its content under the pointer.
    return (isOnPage(receiver) ? receiver : element).dispatchEvent(
      new Event(type, {
        bubbles,
        cancelable: bubbles,
        composed: bubbles,
        view,
        clientX: point.x,
        clientY: point.y,
        buttons,
        detail: /down|up|click/.test(type) ? 1 : 0,
        pointerId: 1,
        pointerType: 'mouse',
        isPrimary: true,
      }),
    );
  };
  for (const type of ['pointerover', 'pointerenter', 'mouseover', 'mouseenter', 'pointermove', 'mousemove']) fire(type);
  if (!isOnPage(element)) throw new Error('The control left the page before it could be clicked. Call page_read.');
  const sendsMouseEvents = fire('pointerdown', 1);
  if (sendsMouseEvents && fire('mousedown', 1)) moveFocus(element);
  // A real press lasts long enough for the page to draw what it opened.
  await nextTask();
  fire('pointerup');
  if (sendsMouseEvents) fire('mouseup');
  if (isOnPage(element)) fire('click');
}

/** The innermost element, as with a real pointer, unless that would operate something other than what was approved. */
function receiverOf(element: Element, hit: Element): Element {
  if (!contains(element, hit)) return element;
  const nearest = findAncestor(
    hit,
    (inner) => inner === element || startsOffLimits(inner) || inner.matches(`${CONTROL},label,${CONFIRM}`),
  );
  return nearest === element ? hit : element;
}

function moveFocus(element: Element): void {
  const focusable = findAncestor(element, (ancestor) => ancestor.matches(`${CONTROL},[tabindex]`));
  if (focusable) focus(focusable);
  else (focusedElement(element.ownerDocument) as HTMLElement | null)?.blur();
}

export function focus(element: Element): void {
  (element as HTMLElement).focus({ preventScroll: true });
}
