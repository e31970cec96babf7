// Walks the rendered page, and decides what is in sight and where lines break.
import { hasBox } from '../dom/visibility.ts';
import { startsOffLimits } from '../dom/marks.ts';
import { isBlockedByLibrary, isLayer } from '../dom/modal.ts';
import { clip } from '../dom/page-text.ts';
import { childrenOf, findAncestor, frameOrigin, is, isElement, isText, rootOf } from '../dom/rendered-tree.ts';
import { clipsContent, intersect, narrowSight, overlaps, sightOf, textOverlaps, type Box } from '../dom/sight.ts';
import { noteLatentCursors } from '../dom/style-rules.ts';
import { noteSecretsInSteps } from '../privacy/note-secrets.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { tellableText } from '../privacy/secret-text.ts';
import { Describer, type Surroundings } from './describer.ts';
import { Lines } from './lines.ts';

/** Yields wherever the page may be given a turn. */
export type Walk<Result = void> = Generator<void, Result>;

const LEAF = /^(input|select|textarea|video|audio|img|object|canvas)$/;
const NEVER_SHOWN = /^(head|script|style|title|desc|defs|symbol|marker|mask|pattern|clipPath)$/;
const SVG_WORTH_ENTERING = 'a[href],[role=button],[role=slider],[tabindex],foreignObject';

export class Walker {
  readonly lines = new Lines();
  readonly roots = new Set<Document | ShadowRoot>([document]);
  readonly layers: Element[] = [];
  readonly #describer = new Describer(this.lines);
  #visits = 0;

  *start(element: Element, screen?: Box): Walk {
    yield* noteLatentCursors(rootOf(element), this.#describer.latentCursors);
    yield* this.#visit(element, sightOf(screen));
  }

  *#visit(element: Element, outer: Surroundings): Walk {
    if (++this.#visits % 64 === 0) yield;
    if (NEVER_SHOWN.test(element.localName)) return;
    const box = outer.screen && element.getBoundingClientRect();
    const isOffScreen = box && (box.width || box.height) && !overlaps(box, outer.screen!);
    if (isOffScreen && !(yield* this.#reachesScreen(element, outer.screen!))) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none') return this.#describer.describeHidden(element, outer);
    if (display !== 'contents' && !hasBox(element)) return;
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
      element.localName === 'text' ||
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
    if (shown) this.#describer.describe(element, outer, inner);
    // Judging a field takes as long as visiting many elements.
    if (is(element, 'input', 'select', 'textarea')) yield;
    if (shown && clips && /auto|scroll/.test(style.overflowY)) this.#describer.describeScroller(element, inner);
    yield* this.#visitContent(element, inner, shown, box);
    if (isCell && shown && element.nextElementSibling) this.lines.endCell();
    separate();
    if (isHeading) this.lines.heading = false;
  }

  *#visitContent(element: Element, inner: Surroundings, shown: boolean, box?: DOMRect): Walk {
    if (is(element, 'iframe')) return shown ? yield* this.#visitFrame(element, inner) : undefined;
    if (LEAF.test(element.localName)) return;
    if (element.localName === 'svg' && !inner.drawing && !element.querySelector(SVG_WORTH_ENTERING)) return;
    // The box of a slot, or of a tall element, does not tell where its text is.
    const measuresText = box && (!box.height || box.height > innerHeight);
    for (const child of inReadingOrder(element)) {
      if (isElement(child)) yield* this.#visit(child, inner);
      else if (isText(child) && shown && !inner.muted && (!measuresText || textOverlaps(child, inner.opening!))) {
        // A slot has no box, so it can be neither clicked nor pointed at.
        const holder = is(element, 'slot') ? findAncestor(element, (part) => !is(part, 'slot'))! : element;
        this.lines.addText(tellableText(child), holder, inner);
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
    this.#describer.describeScroller(content.scrollingElement ?? content.documentElement, { layer });
    yield* this.#visit(content.documentElement, { ...sightOf(inside), layer });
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
    yield* noteLatentCursors(root, this.#describer.latentCursors);
  }
}

/** A data grid sorts by moving its rows on screen, and may leave them where they were in the DOM. */
function inReadingOrder(element: Element): Node[] {
  const children = childrenOf(element);
  if (!element.firstElementChild?.ariaRowIndex) return children;
  return children.filter(isElement).sort((a, b) => Number(a.ariaRowIndex) - Number(b.ariaRowIndex));
}
