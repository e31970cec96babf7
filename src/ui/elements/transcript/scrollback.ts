import type { Feature } from '../load-extras.ts';
import type { Panel } from '../../panel/panel.ts';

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
    skipOffScreen(rowsBefore(anchor));
  }
}

function rowsBefore(anchor: HTMLElement): HTMLElement[] {
  const rows = [...anchor.parentElement!.children] as HTMLElement[];
  return rows.slice(0, rows.indexOf(anchor));
}

/** Lets the browser skip rows that are out of sight. Each keeps its measured height, so that nothing shifts. */
function skipOffScreen(rows: HTMLElement[]): void {
  const heights = rows.map((row) => {
    const { height, paddingTop, paddingBottom } = getComputedStyle(row);
    return `calc(${height} - ${paddingTop} - ${paddingBottom})`;
  });
  rows.forEach(({ style }, index) => {
    style.containIntrinsicHeight = `auto ${heights[index]}`;
    style.contentVisibility = 'auto';
  });
}
