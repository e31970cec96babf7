// A drag is either the page's own, which follows the pointer's events, or the browser's drag and drop.
import { topmostAt, type Point } from '../../dom/hit-test.ts';
import { isOffLimits } from '../../dom/marks.ts';
import { closest, isOnPage, viewOf } from '../../dom/rendered-tree.ts';
import { replace } from '../../dom/replace.ts';
import { sleep } from '../../dom/settle.ts';
import { moveFocus } from './click.ts';
import { fire, movePointer } from './pointer.ts';

export type Spot = Pick<Point, 'x' | 'y'>;

interface Gesture {
  move(point: Point): void;
  /** Returns false if nothing there takes a drop. */
  drop(point: Point): boolean;
  cancel(point: Point): void;
}

const STEPS = 12;
const STEP_MS = 20;
/** Pages tell a drag from a click by a short hold or a small movement, and judge the drop once the pointer rests. */
const HOLD_MS = 120;
const RESTS = 4;
const NUDGE = 8;

/** `findEnd` may scroll, so it is called once the drag has begun. Returns false if nothing took the drop. */
export async function drag(start: Point, findEnd: () => Spot, signal?: AbortSignal): Promise<boolean> {
  const source = start.element;
  const released = new AbortController();
  const captor = lendPointerCapture(source, released.signal);
  const pointAt = ({ x, y }: Spot): Point => {
    const hit = captor() ?? topmostAt(source.ownerDocument, x, y);
    return { x, y, element: hit && !isOffLimits(hit) ? hit : source.ownerDocument.documentElement };
  };
  let gesture = pointerGesture;
  try {
    movePointer(start);
    const isFree = fire('pointerdown', start, { buttons: 1 }) && fire('mousedown', start, { buttons: 1, detail: 1 });
    if (isFree) moveFocus(source);
    await sleep(HOLD_MS, signal);
    // A library may make an element draggable only once it is pressed.
    const draggable = isFree && isOnPage(source) && closest(source, '[draggable=true]');
    gesture = (draggable && startDragAndDrop({ ...start, element: draggable })) || gesture;
    const end = findEnd();
    for (const spot of pathBetween(start, end)) {
      await sleep(spot === end ? HOLD_MS / 2 : STEP_MS, signal);
      gesture.move(pointAt(spot));
    }
    await sleep(STEP_MS, signal);
    return gesture.drop(pointAt(end));
  } catch (error) {
    gesture.cancel(start);
    throw error;
  } finally {
    released.abort();
  }
}

function pathBetween(start: Spot, end: Spot): Spot[] {
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const at = (share: number): Spot => ({
    x: start.x + (end.x - start.x) * share,
    y: start.y + (end.y - start.y) * share,
  });
  const first = Math.min(NUDGE / length, 1);
  const shares = Array.from({ length: STEPS }, (_, step) => first + ((1 - first) * step) / STEPS);
  return [...shares.map(at), ...Array<Spot>(RESTS).fill(end)];
}

const pointerGesture: Gesture = {
  move: (point) => movePointer(point, 1),
  drop(point) {
    fire('pointerup', point);
    fire('mouseup', point, { detail: 1 });
    return true;
  },
  cancel(point) {
    movePointer(point, 1);
    fire('pointercancel', point);
    fire('mouseup', point);
  },
};

/** Nothing if the page refuses to start one. */
function startDragAndDrop(start: Point): Gesture | undefined {
  const view = viewOf(start.element);
  const dataTransfer = new view.DataTransfer();
  // A made-up transfer ignores what is written to these, and pages read them back.
  for (const name of ['dropEffect', 'effectAllowed'])
    Object.defineProperty(dataTransfer, name, { value: name === 'dropEffect' ? 'move' : 'all', writable: true });
  const send = (type: string, { x, y, element }: Point): boolean => {
    const init = { bubbles: true, cancelable: true, composed: true, view, clientX: x, clientY: y, buttons: 1 };
    return element.dispatchEvent(
      Object.defineProperty(new view.DragEvent(type, init), 'dataTransfer', { value: dataTransfer }),
    );
  };
  if (!send('dragstart', start)) return;
  fire('pointercancel', start);
  let over: Point | undefined;
  let isWelcome = false;
  const end = (point: Point, isDropped: boolean): boolean => {
    if (over) send(isDropped ? 'drop' : 'dragleave', over);
    if (!isDropped) dataTransfer.dropEffect = 'none';
    send('dragend', { ...point, element: start.element });
    return isDropped;
  };
  return {
    move(point) {
      send('drag', { ...point, element: start.element });
      if (point.element !== over?.element) {
        send('dragenter', point);
        if (over) send('dragleave', over);
      }
      isWelcome = !send('dragover', (over = point));
    },
    drop: (point) => end(point, isWelcome),
    cancel: (point) => end(point, false),
  };
}

/** The browser lets a page capture only a real pointer. Returns what tells who has captured this one. */
function lendPointerCapture(source: Element, signal: AbortSignal): () => Element | undefined {
  const { prototype } = viewOf(source).Element;
  const captors = new Set<Element>();
  replace(prototype, 'setPointerCapture', signal, function (this: Element) {
    captors.clear();
    captors.add(this);
  });
  replace(prototype, 'releasePointerCapture', signal, function (this: Element) {
    captors.delete(this);
  });
  replace(prototype, 'hasPointerCapture', signal, function (this: Element) {
    return captors.has(this);
  });
  return () => [...captors].find(isOnPage);
}
