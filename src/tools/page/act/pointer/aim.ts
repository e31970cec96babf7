// Points that a call gives as coordinates. Its approval named an element, so they must not lead to a different one.
import { ToolError } from '../../../../agent/tools/tool.ts';
import { topmostAt, type Point } from '../../dom/hit-test.ts';
import { isOffLimits } from '../../dom/marks.ts';
import { contains, findAncestor, viewOf } from '../../dom/rendered-tree.ts';
import { sizeOf } from '../../read/drawings.ts';
import { quote } from '../../read/names.ts';
import { refOf } from '../../read/refs.ts';
import { awaitArrival, reach } from '../target.ts';
import { isSeparate } from './click.ts';
import type { Spot } from './drag.ts';

/** `at` is in pixels from the element's top left. Without it, any point that reaches the element will do. */
export async function aimAt(
  element: Element,
  at: Spot | undefined,
  signal: AbortSignal,
  modal?: Element,
): Promise<Point> {
  await awaitArrival(element, signal);
  const reached = reach(element, modal);
  if (!at) return reached;
  const { width, height } = element.getBoundingClientRect();
  if (at.x < 0 || at.y < 0 || at.x > width || at.y > height)
    throw new ToolError(
      'invalid_arguments',
      `That point is outside ${quote(element)}, which is ${sizeOf(element)}. Try without at.`,
    );
  const spot = (): Spot => {
    const { x, y } = element.getBoundingClientRect();
    return { x: x + Math.min(at.x, width - 0.5), y: y + Math.min(at.y, height - 0.5) };
  };
  if (!isOnScreen(spot(), element)) {
    const view = viewOf(element);
    view.scrollBy({ left: spot().x - view.innerWidth / 2, top: spot().y - view.innerHeight / 2, behavior: 'instant' });
  }
  const hit = topmostAt(element.ownerDocument, spot().x, spot().y);
  if (!hit || isOffLimits(hit) || !(contains(element, hit) || contains(hit, element)))
    throw new Error(`That point of ${quote(element)} is covered or private.`);
  if (!contains(element, hit)) return { ...spot(), element };
  const nearest = findAncestor(hit, (inner) => inner === element || isSeparate(inner))!;
  if (nearest !== element) throw new Error(`${quote(nearest)} [${refOf(nearest)}] is at that point. Use its own ref.`);
  return { ...spot(), element: hit };
}

export function isOnScreen({ x, y }: Spot, element: Element): boolean {
  const { innerWidth, innerHeight } = viewOf(element);
  return x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
}
