// Where a drag ends, and whether anything came of it.
import { ToolError, type ToolContext } from '../../../agent/tools/tool.ts';
import { topmostAt } from '../dom/hit-test.ts';
import { isOffLimits } from '../dom/marks.ts';
import { isOnPage } from '../dom/rendered-tree.ts';
import { sizeOf } from '../read/drawings.ts';
import { quote } from '../read/names.ts';
import { act, type Action, type Outcome } from './act.ts';
import { aimAt, isOnScreen } from './pointer/aim.ts';
import { drag, type Spot } from './pointer/drag.ts';
import { checkUsable, needsConfirming } from './target.ts';

/** How far past the middle of a like item the pointer goes, as a share of its size. Lists make room only then. */
const OVERSHOOT = 0.2;

export const isDropTarget = (to: Element | Spot): to is Element => 'nodeType' in to;

export async function dragTo(
  source: Element,
  to: Element | Spot,
  at: Spot | undefined,
  context: ToolContext,
): Promise<string> {
  const target = isDropTarget(to) ? to : undefined;
  if (target && target.ownerDocument !== source.ownerDocument)
    throw new Error('A drag cannot cross into or out of a frame.');
  const name = quote(source);
  const done = `Dragged ${name}${target ? ` to ${quote(target)}` : ''}.`;
  const drawing = source.closest('canvas,svg');
  const drawn = drawing && contentOf(drawing);
  let wasDropped = true;
  let before: DOMRect;
  const perform: Action['perform'] = async ({ modal }) => {
    if (target) checkUsable(target);
    const start = await aimAt(source, at, context.signal, modal);
    before = boxOnPage(source);
    const findEnd = (): Spot => {
      const end = isDropTarget(to) ? spotOn(to, source, start) : { x: start.x + to.x, y: start.y + to.y };
      checkEnd(end, source, target);
      return end;
    };
    if (!target) findEnd();
    wasDropped = await drag(start, findEnd, context.signal);
  };
  const verify = (): Outcome | undefined => {
    const movement = isOnPage(source) && describeMovement(before, source);
    if (movement) return { text: `${done} ${movement}`, told: [] };
    if (drawing && contentOf(drawing) !== drawn) return { text: `${done} The picture changed.`, told: [] };
    return wasDropped ? undefined : { text: `Nothing there took the drop of ${name}.`, failed: true, told: [] };
  };
  const ifUnchanged = `The drag had no effect that can be seen. ${name} may not be draggable, or only by a handle.`;
  return act({ done, targets: [source], perform, verify, ifUnchanged }, context);
}

function spotOn(target: Element, source: Element, start: Spot): Spot {
  target.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = target.getBoundingClientRect();
  const middle = { x: x + width / 2, y: y + height / 2 };
  const isAlike =
    target.localName === source.localName && Math.abs(source.getBoundingClientRect().height - height) < height / 2;
  const past = (axis: 'x' | 'y', size: number): number =>
    isAlike && Math.abs(middle[axis] - start[axis]) > size / 2
      ? Math.sign(middle[axis] - start[axis]) * size * OVERSHOOT
      : 0;
  // Between rows, only the distance across them matters. Sideways it would be a move to the next column.
  const down = past('y', height);
  return { x: middle.x + (down ? 0 : past('x', width)), y: middle.y + down };
}

/** The call was approved for what it named, and not for whatever lies at the end. */
function checkEnd(end: Spot, source: Element, target?: Element): void {
  const hit = isOnScreen(end, source) ? topmostAt(source.ownerDocument, end.x, end.y) : undefined;
  if (hit && isOffLimits(hit)) throw new ToolError('forbidden', 'The drag would end in a private part of the page.');
  if (needsConfirming(hit) && !needsConfirming(source, target))
    throw new ToolError('forbidden', "A drop there needs the visitor's approval. Give the ref of what to drop on.");
}

function boxOnPage(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  // Scrolling is not moving.
  for (let parent = element.parentElement; parent; parent = parent.parentElement) {
    box.x += parent.scrollLeft;
    box.y += parent.scrollTop;
  }
  return box;
}

function describeMovement(before: DOMRect, element: Element): string {
  const now = boxOnPage(element);
  const [x, y, wider, taller] = (['x', 'y', 'width', 'height'] as const).map((side) =>
    Math.round(now[side] - before[side]),
  );
  if (!now.width && !now.height) return '';
  return [(x || y) && `It moved by ${x},${y}.`, (wider || taller) && `It is now ${sizeOf(element)}.`]
    .filter(Boolean)
    .join(' ');
}

function contentOf(picture: Element): string {
  try {
    return (picture as HTMLCanvasElement).toDataURL?.() ?? picture.innerHTML;
  } catch {
    // A canvas that shows another origin's image cannot be read.
    return '';
  }
}
