// Draws a copy of the page. What is withheld is left out of the copy, and its place is then painted over, so that it
// cannot show even where the copy is laid out a little differently.
import { createContext, destroyContext, domToCanvas, type Options } from 'modern-screenshot';
import { WIDGET } from '../dom/marks.ts';
import { nextTask } from '../dom/next-task.ts';
import { contains, is, isElement, parentOf, viewOf } from '../dom/rendered-tree.ts';
import { boxOnScreen } from '../dom/ring.ts';
import { overlaps } from '../dom/sight.ts';
import { findWithheld } from './withheld.ts';

export interface Picture {
  dataUrl: string;
  /** Of what it shows, in the page's pixels. */
  width: number;
  height: number;
  /** The picture's pixels to one of the page's. */
  scale: number;
  paintedOver: number;
  /** Frames, images and canvases of other origins. */
  unreadable: number;
}

/** Models scale anything larger down. */
const MAX_SIDE = 1280;
const MAX_PNG_LENGTH = 400_000;
const LOAD_MS = 1500;
const DRAW_MS = 20_000;
const SLICE_MS = 12;
const COVER = '#808080';

/** Of an element, or else of the viewport. */
export async function takePicture(element: Element | undefined, signal: AbortSignal): Promise<Picture> {
  const withheld = await findWithheld();
  const subject = element ?? document.documentElement;
  if ([...withheld].some((node) => isElement(node) && contains(node, subject)))
    throw new Error('That is private, or holds a secret.');
  const frame = element ? boxOnScreen(element) : new DOMRect(0, 0, innerWidth, innerHeight);
  if (frame.width < 1 || frame.height < 1) throw new Error('That takes up no room on the page.');
  const scale = Math.min(1, MAX_SIDE / Math.max(frame.width, frame.height));
  if (isForeign(subject)) throw new Error('That is a video or comes from another site, so it cannot be read.');
  const unreadable = new Set<Element>();
  const canvas = await draw(subject, {
    ...censor(withheld, unreadable, frame, signal),
    width: frame.width,
    height: frame.height,
    scale,
    // Computed values need no custom properties, of which a theme has hundreds.
    includeStyleProperties: [...getComputedStyle(subject)].filter((name) => !name.startsWith('--')),
    // An offset, unlike a transform, leaves what is fixed where it is.
    style: element
      ? { transform: 'none' }
      : { position: 'relative', top: `${-scrollY}px`, left: `${-scrollX}px`, overflow: 'visible' },
    features: { restoreScrollPosition: true },
    onCloneNode(copy) {
      if (!element) for (const child of (copy as Element).children) (child as HTMLElement).style.transform = 'none';
    },
    timeout: LOAD_MS,
    // What the page loaded from this origin comes from the cache, and no other origin is asked for anything.
    fetch: { requestInit: { mode: 'same-origin', cache: 'force-cache' } },
  });
  paintBackdrop(canvas, backdropOf(subject));
  const covered = [...withheld].filter((node) => contains(subject, parentOf(node) ?? subject));
  const paintedOver = paintOver(canvas, covered, frame, scale);
  const png = canvas.toDataURL();
  const dataUrl = png.length > MAX_PNG_LENGTH ? canvas.toDataURL('image/jpeg', 0.85) : png;
  return { dataUrl, width: frame.width, height: frame.height, scale, paintedOver, unreadable: unreadable.size };
}

async function draw(subject: Element, options: Options): Promise<HTMLCanvasElement> {
  const context = await createContext(subject, options);
  // The short wait was for the page's own images. Drawing the copy takes longer.
  context.timeout = DRAW_MS;
  // The library reads default styles in a frame. Its own is still loading whenever the page is given a turn.
  const holder = document.documentElement.appendChild(document.createElement('agent-chat-highlight'));
  holder.style.cssText = 'position: fixed; visibility: hidden';
  context.sandbox = holder.appendChild(document.createElement('iframe'));
  try {
    return await domToCanvas(context);
  } finally {
    destroyContext(context);
    holder.remove();
  }
}

/** The library shows each original before copying it, and each copy once it is whole. A stack pairs the two. */
function censor(withheld: Set<Element | Text>, unreadable: Set<Element>, frame: DOMRect, signal: AbortSignal): Options {
  const originals: Node[] = [];
  let until = performance.now() + SLICE_MS;
  const isBlank = (node?: Node): node is Element => withheld.has(node as Element) || unreadable.has(node as Element);
  return {
    filter(node) {
      if (isBlank(originals.at(-1)) || node.nodeName === 'AGENT-CHAT-HIGHLIGHT') return false;
      if (node.nodeType === Node.TEXT_NODE) return !withheld.has(node as Text);
      if (isElement(node) && isNeedless(node, frame)) return false;
      if (isElement(node) && isForeign(node) && overlaps(boxOnScreen(node), frame)) unreadable.add(node);
      // Copying these would start a download.
      if (is(node as Element, 'video', 'audio', 'source') || (node as HTMLImageElement).complete === false)
        return false;
      // A frame's copy is announced twice: as its document, and as the frame.
      originals.push(
        ...((node as HTMLIFrameElement).contentDocument?.documentElement && is(node as Element, 'iframe')
          ? [node, node]
          : [node]),
      );
      return true;
    },
    async onCloneEachNode(copy) {
      const original = originals.pop();
      if (isBlank(original)) blank(copy as HTMLElement, original);
      else if (original && is(original as Element, 'input', 'textarea', 'select'))
        copyState(copy as HTMLElement, original as HTMLInputElement);
      if (performance.now() < until) return;
      await nextTask();
      signal.throwIfAborted();
      until = performance.now() + SLICE_MS;
    },
  };
}

function blank(copy: HTMLElement, original: Element): void {
  const { width, height } = original.getBoundingClientRect();
  for (const name of copy.getAttributeNames()) if (name !== 'style') copy.removeAttribute(name);
  copy.replaceChildren();
  copy.style.opacity = '0';
  if (getComputedStyle(original).display === 'inline')
    Object.assign(copy.style, { display: 'inline-block', width: `${width}px`, height: `${height}px` });
}

/** A copy is drawn from its markup, which does not hold what the visitor has chosen. */
function copyState(copy: HTMLElement, field: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement): void {
  if (is(field, 'input')) copy.toggleAttribute('checked', field.checked);
  else if (is(field, 'textarea')) copy.textContent = field.value;
  else
    copy
      .querySelectorAll('option')
      .forEach((option, index) => option.toggleAttribute('selected', !!field.options[index]?.selected));
}

function isForeign(element: Element): boolean {
  if (is(element, 'iframe')) return !element.contentDocument;
  if (is(element, 'img'))
    return element.currentSrc.startsWith('http') && new URL(element.currentSrc).origin !== location.origin;
  if (!is(element, 'canvas')) return is(element, 'video', 'object', 'embed');
  try {
    return !element.toDataURL();
  } catch {
    return true;
  }
}

/** The library reports no error when a copy fails to draw, so an empty canvas is taken for that. */
function paintBackdrop(canvas: HTMLCanvasElement, colour: string): void {
  const painter = canvas.getContext('2d')!;
  if (!painter.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean))
    throw new Error('Nothing was drawn: it is empty, or this page does not let a picture be made.');
  // Painted afterwards, because Safari leaves the background of a scrolled page transparent.
  painter.save();
  Object.assign(painter, { globalCompositeOperation: 'destination-over', fillStyle: colour });
  painter.fillRect(0, 0, canvas.width, canvas.height);
  painter.restore();
}

/** Copying is slow. What is not rendered, or lies in a box below the picture, can go without moving the rest. */
function isNeedless(element: Element, frame: DOMRect): boolean {
  if ((element as SVGElement).ownerSVGElement || is(element, 'option', 'optgroup')) return false;
  const { display, position } = getComputedStyle(element);
  const isBelow = (part: Element | null): boolean => !!part && boxOnScreen(part).top > frame.bottom;
  return display === 'none' || (position !== 'fixed' && isBelow(element) && isBelow(parentOf(element)));
}

function backdropOf(element: Element | null): string {
  const colour =
    element && getComputedStyle(is(element, 'html') ? element.ownerDocument.body : element).backgroundColor;
  return !element ? 'white' : colour!.startsWith('rgb(') ? colour! : backdropOf(parentOf(element));
}

/** Returns how many things it covered. The widget floats over the page, which shows in its place. */
function paintOver(canvas: HTMLCanvasElement, nodes: (Element | Text)[], frame: DOMRect, scale: number): number {
  const painter = canvas.getContext('2d')!;
  painter.setTransform(scale, 0, 0, scale, -frame.x * scale, -frame.y * scale);
  painter.fillStyle = COVER;
  const covered = nodes
    .filter((node) => !isElement(node) || !node.matches(WIDGET))
    .map((node) => boxesOf(node).filter((box) => box.width > 0 && overlaps(box, frame)));
  for (const { x, y, width, height } of covered.flat()) painter.fillRect(x - 1, y - 1, width + 2, height + 2);
  return covered.filter((boxes) => boxes.length).length;
}

function boxesOf(node: Element | Text): DOMRect[] {
  if (isElement(node)) return [boxOnScreen(node)];
  const parent = parentOf(node)!;
  const [outer, inner] = [boxOnScreen(parent), parent.getBoundingClientRect()];
  const range = new (viewOf(parent).Range)();
  range.selectNode(node);
  return Array.from(
    range.getClientRects(),
    ({ x, y, width, height }) => new DOMRect(x + outer.x - inner.x, y + outer.y - inner.y, width, height),
  );
}
