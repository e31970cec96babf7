import { frameOrigin, isOnPage, viewOf } from './rendered-tree.ts';

const MARGIN = 3;

// Set through the style object, which a strict content security policy permits.
const STYLE = `all: initial; position: fixed; top: 0; left: 0; pointer-events: none; border-radius: 6px;
  outline: 3px solid var(--agent-chat-highlight, #2563eb); box-shadow: 0 0 0 5px #fffc`;

const flashes = new Set<() => void>();

/** Draws a ring that follows the element, in the top layer so that nothing moves or clips it. Returns its remover. */
export function highlight(element: Element): () => void {
  const ring = document.createElement('agent-chat-highlight');
  ring.popover = 'manual';
  ring.ariaHidden = 'true';
  ring.style.cssText = STYLE;
  document.documentElement.append(ring);
  ring.showPopover();
  let frame = 0;
  // A pane that scrolls clips the element, and would not clip the ring.
  let isClipped = false;
  const clipping = new IntersectionObserver((entries) => (isClipped = !entries.at(-1)!.isIntersecting));
  clipping.observe(element);
  const follow = (): void => {
    const { x, y, width, height } = boxOnScreen(element);
    ring.style.visibility = isOnPage(element) && !isClipped && width + height > 0 ? 'visible' : 'hidden';
    ring.style.translate = `${x - MARGIN}px ${y - MARGIN}px`;
    ring.style.width = `${width + 2 * MARGIN}px`;
    ring.style.height = `${height + 2 * MARGIN}px`;
    frame = requestAnimationFrame(follow);
  };
  follow();
  return () => {
    cancelAnimationFrame(frame);
    clipping.disconnect();
    ring.remove();
  };
}

export function flash(element: Element, ms = 700): void {
  const remove = highlight(element);
  const end = (): void => {
    flashes.delete(end);
    remove();
  };
  flashes.add(end);
  setTimeout(end, ms);
}

/** Call before pointing at something else, so that the visitor never has to choose between an old ring and a new one. */
export function endFlashes(): void {
  for (const end of flashes) end();
}

export function boxOnScreen(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  for (let view = viewOf(element); view !== window && view.frameElement; view = viewOf(view.frameElement)) {
    const { x, y } = frameOrigin(view.frameElement);
    box.x += x;
    box.y += y;
  }
  return box;
}
