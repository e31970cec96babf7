import { labelsOf } from './labels.ts';
import { WIDGET } from './marks.ts';
import { closest, contains, frameOrigin, isText, viewOf } from './rendered-tree.ts';

export interface Point {
  x: number;
  y: number;
  /** The innermost element there. */
  element: Element;
}

/** The middle first, then towards each corner, since a badge or a sticky bar may cover only a part. */
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.15],
  [0.85, 0.85],
  [0.85, 0.15],
  [0.15, 0.85],
] as const;
const MAX_CHILDREN = 8;

/** Finds a point where a visitor's pointer would reach the element or its label, or else what is in the way. */
export function hitTest(element: Element): { point?: Point; blocker?: Element } {
  const view = viewOf(element);
  const surfaces = [element, ...labelsOf(element)];
  let blocker: Element | undefined;
  for (const box of surfaces.flatMap(boxesOf)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, view.innerWidth) - left, Math.min(box.bottom, view.innerHeight) - top];
    if (width <= 0 || height <= 0) continue;
    for (const [across, down] of SPOTS) {
      const [x, y] = [left + width * across, top + height * down];
      const hit = coverOfFrame(view, x, y) ?? topmostAt(element.ownerDocument, x, y);
      if (hit && surfaces.some((surface) => contains(surface, hit))) return { point: { x, y, element: hit } };
      blocker ??= hit;
    }
  }
  return { blocker };
}

/** Its own words come first, since a child may do something else. Its children come last, since it may paint nothing. */
function boxesOf(element: Element): DOMRect[] {
  const words = element.firstElementChild && [...element.childNodes].find((node) => isText(node) && node.data.trim());
  const range = element.ownerDocument.createRange();
  if (words) range.selectNode(words);
  const children = [...element.children].slice(0, MAX_CHILDREN);
  return [...(words ? [range] : []), element, ...children].flatMap((part) => [...part.getClientRects()]);
}

/** The chat panel is looked through: the visitor should not have to move it for the agent. */
export function topmostAt(root: Document | ShadowRoot, x: number, y: number): Element | undefined {
  const hit = root.elementsFromPoint(x, y).find((element) => !closest(element, WIDGET));
  return hit?.shadowRoot && hit.shadowRoot !== root && hit.getRootNode() === root
    ? (topmostAt(hit.shadowRoot, x, y) ?? hit)
    : hit;
}

function coverOfFrame(view: Window, x: number, y: number): Element | undefined {
  const frame = view !== window && view.frameElement;
  if (!frame) return;
  const origin = frameOrigin(frame);
  const hit = topmostAt(frame.ownerDocument, x + origin.x, y + origin.y);
  return hit === frame
    ? coverOfFrame(viewOf(frame), x + origin.x, y + origin.y)
    : (hit ?? frame.ownerDocument.documentElement);
}
