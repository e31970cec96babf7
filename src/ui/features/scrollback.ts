import type { Feature } from '../panel/on-demand.ts';
import type { Panel } from '../panel/panel.ts';

/** Adds earlier messages above the first, without moving what the visitor is reading. */
export default class Scrollback implements Feature {
  #panel: Panel;
  #busy = false;

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  async extend(scroller: HTMLElement): Promise<void> {
    if (this.#busy) return;
    const panel = this.#panel;
    this.#busy = true;
    if (!panel.transcript.hasUnrendered) await panel.attempt(panel.agent.loadEarlier());
    // Changing sizes while the browser reports them would raise an error on the page.
    await new Promise(requestAnimationFrame);
    this.#busy = false;
    panel.link.read();
    const anchor = scroller.querySelector<HTMLElement>('.row');
    if (!anchor || !panel.showing) return;
    const place = anchor.offsetTop - scroller.scrollTop;
    panel.transcript.update(true);
    scroller.scrollTop = anchor.offsetTop - place;
  }
}
