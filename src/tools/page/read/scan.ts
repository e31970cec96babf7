// Walks the rendered page and turns it into lines.
import { isOffLimits, startsOffLimits } from '../dom/marks.ts';
import { findModal, isBlockedByLibrary, isLayer, isReachable } from '../dom/modal.ts';
import { nextTask } from '../dom/next-task.ts';
import { clip } from '../dom/page-text.ts';
import { childrenOf, frameOrigin, is, isElement, isText } from '../dom/rendered-tree.ts';
import { CONTROL, isEditor, isOperatedByLabel, isStandIn, namesItsControl, roleOf } from '../dom/roles.ts';
import {
  clipsContent,
  describeScroll,
  intersect,
  narrowSight,
  overlaps,
  sightOf,
  textOverlaps,
  type Box,
  type Sight,
} from '../dom/sight.ts';
import { countKnownSecrets } from '../privacy/known-secrets.ts';
import { noteSecretsInSteps } from '../privacy/note-secrets.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { tellableText } from '../privacy/secret-text.ts';
import { stateOf } from './control-state.ts';
import { Lines, type Line } from './lines.ts';
import { alternativeText, contentOf, nameOf, textOf } from './names.ts';

export type Scope = 'viewport' | 'page';

export interface Snapshot {
  scope: Scope;
  lines: Line[];
  /** The document, with the shadow roots and frames that were entered. */
  roots: Set<Document | ShadowRoot>;
  modal?: Element;
  /** The lines that the modal keeps out of `lines`. */
  behind: Line[];
}

/** What an element inherits from those around it. */
interface Surroundings extends Sight {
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
const LEAF = /^(input|select|textarea|video|audio|img|object|canvas)$/;
const SVG_WORTH_ENTERING = 'a[href],[role=button],[tabindex],foreignObject';

export async function scan(scope: Scope): Promise<Snapshot> {
  await inSlices(noteSecretsInSteps(document));
  const known = countKnownSecrets();
  const snapshot = await walkPage(scope);
  // Frames and shadow roots are found only by walking. If they hold new secrets, earlier lines may repeat them.
  return countKnownSecrets() === known ? snapshot : walkPage(scope);
}

async function walkPage(scope: Scope): Promise<Snapshot> {
  const walker = new Walker();
  const screen = scope === 'viewport' ? { top: 0, left: 0, right: innerWidth, bottom: innerHeight } : undefined;
  await inSlices(walker.visit(document.documentElement, sightOf(screen)));
  const { roots, layers } = walker;

  const modal = findModal(layers);
  const open = new Set(modal && layers.filter((layer) => isReachable(layer, modal)));
  const isOpen = ({ layer }: Line): boolean => !modal || (!!layer && open.has(layer));
  const lines = walker.lines.finish();
  return { scope, roots, modal, lines: lines.filter(isOpen), behind: lines.filter((line) => !isOpen(line)) };
}

async function inSlices(walk: Walk): Promise<void> {
  for (let until = performance.now() + SLICE_MS; !walk.next().done;) {
    if (performance.now() < until) continue;
    await nextTask();
    until = performance.now() + SLICE_MS;
  }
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
    const isOffScreen = box && (box.width || box.height) && !overlaps(box, outer.screen!);
    if (isOffScreen && !(yield* this.#reachesScreen(element, outer.screen!))) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display !== 'contents' && !element.checkVisibility()) return;
    if (
      startsOffLimits(element) ||
      element.matches('[inert],[hidden=until-found]') ||
      isBlockedByLibrary(element, style)
    )
      return;

    if (element.shadowRoot) yield* this.#enter(element.shadowRoot);
    const inner = { ...outer, cursor: style.cursor, inRow: display.endsWith('flex') && style.flexDirection === 'row' };
    if (isLayer(element)) this.layers.push((inner.layer = element));
    const clips = clipsContent(element, style);
    const shown = narrowSight(inner, element, style, box, clips) && style.visibility === 'visible';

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
    // Judging a field takes as long as visiting many elements.
    if (is(element, 'input', 'select', 'textarea')) yield;
    if (shown && clips && /auto|scroll/.test(style.overflowY)) this.#describeScroller(element, inner);
    yield* this.#visitContent(element, inner, shown, box);
    if (isCell && shown && element.nextElementSibling) this.lines.endCell();
    separate();
    if (isHeading) this.lines.heading = false;
  }

  *#visitContent(element: Element, inner: Surroundings, shown: boolean, box?: DOMRect): Walk {
    if (is(element, 'iframe')) return shown ? yield* this.#visitFrame(element, inner) : undefined;
    if (LEAF.test(element.localName)) return;
    if (element.localName === 'svg' && !element.querySelector(SVG_WORTH_ENTERING)) return;
    // The box of a slot, or of a tall element, does not tell where its text is.
    const measuresText = box && (!box.height || box.height > innerHeight);
    for (const child of childrenOf(element)) {
      if (isElement(child)) yield* this.visit(child, inner);
      else if (isText(child) && shown && !inner.muted && (!measuresText || textOverlaps(child, inner.opening!))) {
        this.lines.addText(tellableText(child), element, inner);
      }
    }
  }

  *#visitFrame(frame: HTMLIFrameElement, { screen, opening, layer }: Surroundings): Walk {
    const content = frame.contentDocument;
    this.lines.end();
    if (!content?.documentElement) {
      const title = clip(sanitize(frame.title), 60);
      if (frame.clientHeight > 1)
        this.lines.addText(`(A frame of another site, not readable) ${title}`, frame, { layer });
      return this.lines.end();
    }
    yield* this.#enter(content);
    const { x, y } = frameOrigin(frame);
    const seen = screen && intersect(frame.getBoundingClientRect(), opening!);
    const inside = seen && { top: seen.top - y, right: seen.right - x, bottom: seen.bottom - y, left: seen.left - x };
    this.#describeScroller(content.scrollingElement ?? content.documentElement, { layer });
    yield* this.visit(content.documentElement, { ...sightOf(inside), layer });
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

  *#enter(root: Document | ShadowRoot): Walk {
    this.roots.add(root);
    yield* noteSecretsInSteps(root);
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

/** A script cannot list an element's listeners, so this judges by the pointer cursor, `onclick` and `tabindex`. */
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
