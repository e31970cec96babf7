import type { Feature } from '../elements/load-extras.ts';
import type { Panel } from './panel.ts';

/** Keeps a full-screen panel above an on-screen keyboard, which shrinks only the visual viewport. */
export default class Viewport implements Feature {
  #panel: Panel;
  #fitted = false;

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  updated(): void {
    for (const type of ['resize', 'scroll']) {
      if (this.#panel.showing) visualViewport!.addEventListener(type, this.#fit);
      else visualViewport!.removeEventListener(type, this.#fit);
    }
    // The keyboard may have come or gone while nothing was listening.
    if (this.#panel.showing && !this.#fitted) this.#fit();
    this.#fitted = this.#panel.showing;
  }

  #fit = (): void => {
    const { height, offsetTop, scale } = visualViewport!;
    const { style } = this.#panel.find('[part=panel]')!;
    // A pinch zoom shrinks the viewport too, and the visitor then wants to pan over the panel.
    const zoomed = scale > 1.2;
    style.setProperty('--_viewport-height', zoomed ? '' : `${height}px`);
    style.setProperty('--_viewport-top', zoomed ? '' : `${offsetTop}px`);
  };
}
