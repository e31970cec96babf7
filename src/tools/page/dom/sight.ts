// Which parts of the page can be seen, given the screen and the boxes that clip their content.
import { is } from './rendered-tree.ts';

export type Box = Pick<DOMRect, 'top' | 'right' | 'bottom' | 'left'>;

export interface Sight {
  /** The part of this element's window that is on screen. The boxes are absent when the whole page is read. */
  screen?: Box;
  /** What clipping ancestors leave of the screen, for content in the flow and for absolutely positioned content. */
  opening?: Box;
  positionedOpening?: Box;
  /** Inside a box of no height, such as a collapsed menu. */
  folded?: boolean;
}

export const sightOf = (screen?: Box): Sight => ({ screen, opening: screen, positionedOpening: screen });

export function clipsContent(element: Element, { display, overflowY }: CSSStyleDeclaration): boolean {
  if (overflowY === 'visible' || display === 'inline' || display === 'contents' || is(element, 'html')) return false;
  // The window takes over the body's overflow, unless the root has its own.
  return !is(element, 'body') || getComputedStyle(element.parentElement!).overflowY !== 'visible';
}

/** Narrows an inherited sight to the one inside this element, and tells whether the element itself is in sight. */
export function narrowSight(
  sight: Sight,
  element: Element,
  style: CSSStyleDeclaration,
  box: Box | undefined,
  clips: boolean,
): boolean {
  if (sight.folded && style.position === 'fixed') sight.folded = false;
  if (clips && element.clientHeight === 0 && !is(element, 'input', 'select')) sight.folded = true;
  if (!box) return !sight.folded;
  const { position } = style;
  const opening = (
    position === 'fixed' ? sight.screen : position === 'absolute' ? sight.positionedOpening : sight.opening
  )!;
  sight.opening = clips ? intersect(box, opening) : opening;
  if (position !== 'static') sight.positionedOpening = sight.opening;
  return !sight.folded && (style.display === 'contents' || overlaps(box, opening));
}

/** How much lies above and below what a scroller shows. Empty when it shows all. */
export function describeScroll({ scrollTop, scrollHeight, clientHeight }: Element): string {
  const distances = { above: scrollTop, below: scrollHeight - clientHeight - scrollTop };
  return Object.entries(distances)
    .filter(([, pixels]) => pixels > 16)
    .map(
      ([side, pixels]) =>
        `${Math.ceil(pixels / clientHeight)} more ${pixels > clientHeight ? 'screens' : 'screen'} ${side}`,
    )
    .join(', ');
}

export const overlaps = (box: Box, opening: Box): boolean =>
  box.bottom > opening.top && box.top < opening.bottom && box.right > opening.left && box.left < opening.right;

export const intersect = (a: Box, b: Box): Box => ({
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
  left: Math.max(a.left, b.left),
});

export function textOverlaps(text: Text, opening: Box): boolean {
  if (!text.data.trim()) return true;
  const range = text.ownerDocument.createRange();
  range.selectNode(text);
  return overlaps(range.getBoundingClientRect(), opening);
}
