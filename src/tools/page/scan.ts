// Walks the rendered page and turns it into lines.
import { CONTROL, isEditor, isOperatedByLabel, isStandIn, namesItsControl, roleOf, stateOf } from './controls.ts';
import { childrenOf, frameOrigin, is, isElement, isText, nextTask } from './dom.ts';
import { Lines, type Line } from './lines.ts';
import { findModal, isBlockedByLibrary, isLayer, isReachable } from './modal.ts';
import { alternativeText, contentOf, nameOf, textOf } from './names.ts';
import { isOffLimits, noteSecrets, OFF_LIMITS, sanitize } from './privacy.ts';
import { clip } from './text.ts';

export type Scope = 'viewport' | 'page';

export interface Snapshot {
  scope: Scope;
  lines: Line[];
  /** The document, with the shadow roots and frames that were entered. */
  roots: Set<Document | ShadowRoot>;
  modal?: Element;
}

type Box = Pick<DOMRect, 'top' | 'right' | 'bottom' | 'left'>;

/** What an element inherits from those around it. */
interface Surroundings {
  /** The part of this element's window that is on screen. Absent when the whole page is read. */
  screen?: Box;
  /** What scrolling ancestors leave of the screen, for content in the flow and for absolutely positioned content. */
  window?: Box;
  positionedWindow?: Box;
  cursor?: string;
  /** The text here is already part of a control's line. */
  muted?: boolean;
  inCell?: boolean;
  /** The parent lays its children side by side. */
  inRow?: boolean;
  preformatted?: boolean;
  layer?: Element;
}

/** Yields wherever the page may be given a turn. */
type Walk<Result = void> = Generator<void, Result>;

const SLICE_MS = 12;
const MAX_AFFORDABLE_ELEMENTS = 8000;
const MAX_NAME_LENGTH = 200;
const LEAF = /^(input|select|textarea|video|audio|img|object)$/;
const SVG_WORTH_ENTERING = 'a[href],[role=button],[tabindex],foreignObject';

let knownRoots = new Set<Document | ShadowRoot>();

export async function scan(scope: Scope): Promise<Snapshot> {
  noteSecrets(new Set([document, ...knownRoots]));
  const walker = new Walker();
  const screen = scope === 'viewport' ? { top: 0, left: 0, right: innerWidth, bottom: innerHeight } : undefined;
  const walk = walker.visit(document.documentElement, { screen, window: screen, positionedWindow: screen });
  for (let until = performance.now() + SLICE_MS; !walk.next().done;) {
    if (performance.now() < until) continue;
    await nextTask();
    until = performance.now() + SLICE_MS;
  }
  const { roots, layers } = walker;
  knownRoots = roots;
  const modal = findModal(layers);
  const open = new Set(modal && layers.filter((layer) => isReachable(layer, modal)));
  const lines = walker.lines.finish().filter(({ layer }) => !modal || (layer && open.has(layer)));
  return { scope, lines, roots, modal };
}

/** The whole page, unless it is so large that only the screen can be read at every action. */
export const scanAffordably = (): Promise<Snapshot> =>
  scan(document.getElementsByTagName('*').length > MAX_AFFORDABLE_ELEMENTS ? 'viewport' : 'page');

class Walker {
  readonly lines = new Lines();
  readonly roots = new Set<Document | ShadowRoot>([document]);
  readonly layers: Element[] = [];
  readonly #listed = new Set<Element>();
  #visits = 0;

  *visit(element: Element, outer: Surroundings): Walk {
    if (++this.#visits % 64 === 0) yield;
    const box = outer.screen && element.getBoundingClientRect();
    if (box && !overlaps(box, outer.screen!) && !(yield* this.#reachesScreen(element, outer.screen!))) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display !== 'contents' && !element.checkVisibility()) return;
    if (element.matches(`${OFF_LIMITS},[inert]`) || isBlockedByLibrary(element, style)) return;
    const clips =
      display !== 'inline' && display !== 'contents' && style.overflowY !== 'visible' && !is(element, 'html', 'body');
    if (clips && element.clientHeight === 0 && !element.matches(CONTROL)) return;

    const inner = { ...outer, cursor: style.cursor, inRow: display.endsWith('flex') && style.flexDirection === 'row' };
    if (isLayer(element)) this.layers.push((inner.layer = element));
    let shown = style.visibility === 'visible';
    if (box) {
      const { position } = style;
      const window =
        position === 'fixed' ? outer.screen! : position === 'absolute' ? outer.positionedWindow! : outer.window!;
      shown &&= display === 'contents' || overlaps(box, window);
      inner.window = clips ? intersect(box, window) : window;
      if (position !== 'static') inner.positionedWindow = inner.window;
    }

    const isCell = display === 'table-cell' || /cell$|header$/.test(element.role ?? '');
    const isRow = is(element, 'tr') || element.role === 'row';
    const isHeading = /^h[1-6]$/.test(element.localName) || element.role === 'heading';
    const isInline =
      /^(inline|contents|ruby)/.test(display) ||
      (outer.inRow && !element.firstElementChild && !is(element, 'label') && !isHeading);
    const isBlock = is(element, 'br') || !isInline || inner.layer === element;
    const separate = (): void => {
      if (isRow || (isBlock && !isCell && !outer.inCell)) this.lines.end();
      else if (isBlock || display !== 'inline') this.lines.space();
    };
    separate();
    if (isCell) inner.inCell = true;
    if (is(element, 'pre')) inner.preformatted = true;
    if (isHeading) this.lines.heading = true;
    if (shown) this.#describe(element, outer, inner);
    if (shown && clips && /auto|scroll/.test(style.overflowY)) this.#describeScroller(element, inner);
    yield* this.#visitContent(element, inner, shown, box);
    if (isCell && shown && element.nextElementSibling) this.lines.endCell();
    separate();
    if (isHeading) this.lines.heading = false;
  }

  *#visitContent(element: Element, inner: Surroundings, shown: boolean, box?: Box): Walk {
    if (is(element, 'iframe')) return shown ? yield* this.#visitFrame(element, inner) : undefined;
    if (LEAF.test(element.localName)) return;
    if (element.localName === 'svg' && !element.querySelector(SVG_WORTH_ENTERING)) return;
    if (element.shadowRoot) this.roots.add(element.shadowRoot);
    const isTall = box && box.bottom - box.top > innerHeight;
    for (const child of childrenOf(element)) {
      if (isElement(child)) yield* this.visit(child, inner);
      else if (isText(child) && shown && !inner.muted && (!isTall || textOverlaps(child, inner.window!))) {
        this.lines.addText(child.data, element, inner);
      }
    }
  }

  *#visitFrame(frame: HTMLIFrameElement, { screen, window, layer }: Surroundings): Walk {
    const content = frame.contentDocument;
    this.lines.end();
    if (!content?.documentElement) {
      const title = clip(sanitize(frame.title), 60);
      if (frame.clientHeight > 1)
        this.lines.addText(`(A frame of another site, not readable) ${title}`, frame, { layer });
      return this.lines.end();
    }
    this.roots.add(content);
    const { x, y } = frameOrigin(frame);
    const seen = screen && intersect(frame.getBoundingClientRect(), window!);
    const inside = seen && { top: seen.top - y, right: seen.right - x, bottom: seen.bottom - y, left: seen.left - x };
    this.#describeScroller(content.scrollingElement ?? content.documentElement, { layer });
    yield* this.visit(content.documentElement, { screen: inside, window: inside, positionedWindow: inside, layer });
  }

  /** A box that is off screen can still hold one that is on it, such as a fixed banner inside a footer. */
  *#reachesScreen(element: Element, screen: Box): Walk<boolean> {
    if (element.localName === 'svg') return false;
    if (!element.firstElementChild && !element.shadowRoot && !is(element, 'slot')) return false;
    for (const child of childrenOf(element)) {
      if (!isElement(child)) continue;
      if (++this.#visits % 64 === 0) yield;
      if (overlaps(child.getBoundingClientRect(), screen) || (yield* this.#reachesScreen(child, screen))) return true;
    }
    return false;
  }

  #describe(element: Element, outer: Surroundings, inner: Surroundings): void {
    if (is(element, 'label') && element.control) {
      if (isOffLimits(element.control)) return;
      if (isOperatedByLabel(element.control)) this.#addControl(element.control, inner);
      inner.muted ||= namesItsControl(element) && (element.textContent?.length ?? 0) <= MAX_NAME_LENGTH;
    } else if (element.matches(CONTROL) ? !isStandIn(element) : !outer.muted && looksClickable(element, outer, inner)) {
      this.#addControl(element, inner);
    } else if (!inner.muted) {
      const text = is(element, 'progress', 'meter') ? `${element.value}/${element.max}` : alternativeText(element);
      if (text) this.lines.addText(` ${text} `, element, inner);
    }
  }

  #addControl(element: Element, inner: Surroundings): void {
    if (this.#listed.has(element)) return;
    this.#listed.add(element);
    const content = contentOf(element);
    // A whole card or row may be clickable. It gets a short name, and its content is read as usual.
    const isContainer = content.length > MAX_NAME_LENGTH || is(element, 'tr') || element.role === 'listbox';
    const name = clip(nameOf(element, content), isContainer ? 40 : MAX_NAME_LENGTH);
    this.lines.addControl(element, roleOf(element), name, stateOf(element), inner);
    inner.muted = !isContainer || isEditor(element);
  }

  #describeScroller(element: Element, inner: Surroundings): void {
    if (this.#listed.has(element)) return;
    const distance = describeScroll(element);
    if (distance) this.lines.addControl(element, 'scrollable', '', distance, inner);
  }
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

/** Listeners cannot be seen, so this goes by the signs that a visitor would go by. */
function looksClickable(element: Element, outer: Surroundings, inner: Surroundings): boolean {
  if (is(element, 'html', 'body')) return false;
  if ((inner.cursor === 'pointer' && outer.cursor !== 'pointer') || element.hasAttribute('onclick')) {
    // A mere wrapper of controls offers nothing that they do not.
    return !element.querySelector(CONTROL) || !!textOf(element, CONTROL);
  }
  const isFocusable = element.hasAttribute('tabindex') && (element as HTMLElement).tabIndex >= 0;
  const isFocusTrap = !element.firstChild && !element.ariaLabel;
  return isFocusable && !isFocusTrap && !element.role && !is(element, 'pre') && !element.querySelector(CONTROL);
}

const overlaps = (box: Box, window: Box): boolean =>
  box.bottom > window.top && box.top < window.bottom && box.right > window.left && box.left < window.right;

const intersect = (a: Box, b: Box): Box => ({
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
  left: Math.max(a.left, b.left),
});

function textOverlaps(text: Text, window: Box): boolean {
  if (!text.data.trim()) return true;
  const range = text.ownerDocument.createRange();
  range.selectNode(text);
  return overlaps(range.getBoundingClientRect(), window);
}
