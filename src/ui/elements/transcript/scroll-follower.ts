import type { LitElement } from 'lit';
import { whileConnected } from '../../base/while-connected.ts';

/** More rows are asked for when the visitor scrolls this close to the first or the last. */
const LOOKAHEAD_PX = 400;

interface Edges {
  onNearTop(): void;
  /** Returns whether there were rows to add, in which case this is not yet the end. */
  onNearBottom(): boolean;
}

/**
 * Keeps the end of the transcript in view as it grows, until the visitor scrolls up. It reads sizes only when the
 * browser has just laid the page out, so that streaming never forces a layout.
 */
export class ScrollFollower {
  #host: LitElement;
  #edges: Edges;
  #following = true;
  #scrollTop = 0;

  constructor(host: LitElement, edges: Edges) {
    this.#host = host;
    this.#edges = edges;
    whileConnected(host, (signal) => {
      // jsdom has no layout to follow.
      if (!globalThis.ResizeObserver) return;
      const observer = new ResizeObserver(() => this.#onResize());
      void host.updateComplete.then(() => {
        if (signal.aborted) return;
        observer.observe(this.scroller);
        observer.observe(this.scroller.firstElementChild!);
        this.scroller.addEventListener('scroll', () => this.#onScroll(), { signal });
      });
      return [() => observer.disconnect()];
    });
  }

  get scroller(): HTMLElement {
    return this.#host.firstElementChild as HTMLElement;
  }

  get following(): boolean {
    return this.#following;
  }

  set following(following: boolean) {
    if (following === this.#following) return;
    this.#following = following;
    if (following) this.#onResize();
    this.#host.requestUpdate();
  }

  #onResize(): void {
    if (this.#following) this.scroller.scrollTop = this.scroller.scrollHeight;
    // It may render, and a change of size within a `ResizeObserver`'s callback is an error on the site's page.
    requestAnimationFrame(() => this.#onScroll());
  }

  #onScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (!clientHeight) return;
    const below = scrollHeight - scrollTop - clientHeight;
    const hasMore = below < LOOKAHEAD_PX && this.#edges.onNearBottom();
    const atEnd = !hasMore && below < 4;
    // The end also moves out of view when content grows. Only a move upwards is the visitor's doing.
    const following = atEnd || (this.#following && scrollTop >= this.#scrollTop);
    if (following !== this.#following) this.#host.requestUpdate();
    this.#following = following;
    this.#scrollTop = scrollTop;
    if (scrollTop < LOOKAHEAD_PX) this.#edges.onNearTop();
  }
}
