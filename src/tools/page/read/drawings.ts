// Pictures, and the text and shapes of an SVG drawing.
import { colourOf } from './colours.ts';

/** What the elements of a drawing inherit. */
export interface Drawing {
  box: DOMRect;
  /** A plot of hundreds of points is for page_look. */
  listsShapes: boolean;
  /** Texts that line up, as on an axis or in a legend. They are read as prose. */
  labels: Set<Element>;
}

/** Anything smaller is an icon. */
const MIN_PICTURE_SIZE = 64;
const MAX_SHAPES = 50;
const SHAPE = 'circle,ellipse,rect,polygon';

export const isPictureSized = ({ clientWidth, clientHeight }: Element): boolean =>
  clientWidth >= MIN_PICTURE_SIZE && clientHeight >= MIN_PICTURE_SIZE;

export function drawingOf(svg: Element): Drawing {
  const texts = [...svg.querySelectorAll('text')];
  const boxes = texts.map((text) => text.getBoundingClientRect());
  const labels = new Set<Element>();
  for (let index = 2; index < texts.length; index++) {
    const row = boxes.slice(index - 2, index + 1);
    const linesUp = (['top', 'left', 'right'] as const).some((side) =>
      row.every((box) => Math.abs(box[side] - row[0]![side]) < 1 && box.height === row[0]!.height),
    );
    if (linesUp) for (const text of texts.slice(index - 2, index + 1)) labels.add(text);
  }
  const shapes = svg.querySelectorAll(SHAPE).length;
  // Among many paths, the few plain shapes are details of an illustration or a chart's backdrop.
  const listsShapes = shapes <= MAX_SHAPES && shapes >= svg.querySelectorAll('path').length;
  return { box: svg.getBoundingClientRect(), listsShapes, labels };
}

/** Whether a part of a drawing gets a line although nothing says that it can be clicked. */
export function standsOut(part: Element, { listsShapes, labels }: Drawing): boolean {
  const isListed =
    part.localName === 'text'
      ? !labels.has(part) && !!part.textContent?.trim()
      : listsShapes && part.matches(labels.size ? SHAPE : `${SHAPE},line`);
  const { width, height } = part.getBoundingClientRect();
  return isListed && width + height > 0 && !!colourOf(part);
}

export function shapeOf(part: Element): string {
  const corners = (part as SVGPolygonElement).points?.numberOfItems;
  if (part.localName !== 'polygon') return part.localName === 'rect' ? 'rectangle' : part.localName;
  return corners === 3 ? 'triangle' : `${corners}-gon`;
}

export function sizeOf(element: Element): string {
  const { width, height } = element.getBoundingClientRect();
  return `${Math.round(width)}x${Math.round(height)}`;
}

/** An element's centre, in pixels from the top left of what holds it, and its size. */
export function placeOf(element: Element, holder: DOMRect): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `at ${Math.round(x + width / 2 - holder.x)},${Math.round(y + height / 2 - holder.y)} ${sizeOf(element)}`;
}
