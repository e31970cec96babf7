// The agent's own mouse: where it is, and the events that it sends.
import type { Point } from '../../dom/hit-test.ts';
import { isOnPage, parentOf, viewOf } from '../../dom/rendered-tree.ts';
import { followPointer } from './css-hover.ts';

let under: WeakRef<Element> | undefined;

/** Returns false if the page cancelled the event. */
export function fire(type: string, { x, y, element }: Point, init: PointerEventInit = {}): boolean {
  const view = viewOf(element);
  const bubbles = !/(enter|leave)$/.test(type);
  const Event = /^(mouse|dblclick)/.test(type) ? view.MouseEvent : view.PointerEvent;
  return element.dispatchEvent(
    new Event(type, {
      bubbles,
      cancelable: bubbles,
      composed: bubbles,
      view,
      clientX: x,
      clientY: y,
      screenX: x,
      screenY: y,
      pointerId: 1,
      pointerType: 'mouse',
      isPrimary: true,
      pressure: init.buttons ? 0.5 : 0,
      ...init,
    }),
  );
}

/** Leaves what the pointer was over and enters what is at the point, each with its ancestors. */
export function movePointer(point: Point, buttons = 0): void {
  const last = under?.deref();
  const from = last && isOnPage(last) ? last : undefined;
  const [left, entered] = [lineageOf(from), lineageOf(point.element)];
  under = new WeakRef(point.element);
  followPointer(entered);
  const fireBoth = (name: string, element: Element, relatedTarget?: Element): void => {
    for (const kind of ['pointer', 'mouse']) fire(kind + name, { ...point, element }, { buttons, relatedTarget });
  };
  if (from !== point.element) {
    if (from) fireBoth('out', from, point.element);
    for (const element of left) if (!entered.includes(element)) fireBoth('leave', element, point.element);
    fireBoth('over', point.element, from);
    for (const element of entered.toReversed()) if (!left.includes(element)) fireBoth('enter', element, from);
  }
  fireBoth('move', point.element);
}

/** The element and its ancestors, innermost first. */
function lineageOf(element: Element | null | undefined): Element[] {
  return element ? [element, ...lineageOf(parentOf(element))] : [];
}
