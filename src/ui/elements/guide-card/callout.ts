import { arrow, autoUpdate, computePosition, offset, shift, type Side } from '@floating-ui/dom';
import type { StepTarget } from '../../../agent/tools/tool.ts';
import { create } from '../../base/create-element.ts';
import { overlap } from '../../base/overlap.ts';

/** The panel works these out for what is within it. */
const THEME = ['surface', 'subtle', 'text', 'muted', 'border', 'link', 'radius'].map((name) => `--_${name}`);
const GAP = 16;
const MARGIN = 8;
const RECHECK_MS = 200;
/** Menus and suggestions open downwards, so that side comes late. */
const SIDES: Side[] = ['right', 'top', 'bottom', 'left'];
/** The box takes the side that costs least, counted in square pixels of the page's other controls that it covers. */
const TARGET_WEIGHT = 1000;
const PANEL_WEIGHT = 0.2;
const DETACHED_COST = 10_000;

interface Spot {
  side: Side;
  area: DOMRect;
  /** Where the arrow goes. There is none if the window's edge keeps the box from its control. */
  tip?: { top?: string; left?: string };
}

/**
 * A box that follows a control of the page. It lies beside the panel and not in it, so it shows while that is closed, and
 * goes with the chat into the site's dialogs.
 */
export class Callout {
  #arrow = create('i', { class: 'arrow' });
  readonly element = create('div', { part: 'guide', popover: 'manual', tabindex: '-1' }, this.#arrow);
  #stopFollowing?: () => void;

  show(root: ShadowRoot, target: StepTarget): void {
    const panel = root.querySelector('[part=panel]')!;
    const look = getComputedStyle(panel);
    for (const name of THEME) this.element.style.setProperty(name, look.getPropertyValue(name));
    if (!this.element.isConnected) panel.after(this.element);
    const place = (): void => void this.#place(target, panel);
    const stopUpdates = autoUpdate({ getBoundingClientRect: target.box }, this.element, place, {
      animationFrame: true,
    });
    // Nothing announces that the panel has moved out of the control's way.
    const timer = setInterval(place, RECHECK_MS);
    this.#stopFollowing?.();
    this.#stopFollowing = () => {
      stopUpdates();
      clearInterval(timer);
    };
  }

  hide(): void {
    const { element } = this;
    const root = element.getRootNode() as ShadowRoot;
    this.#stopFollowing?.();
    // An open panel takes the focus back by itself.
    if (element.contains(root.activeElement))
      root.querySelector<HTMLElement>('[aria-expanded=false][part=launcher]')?.focus();
    element.remove();
  }

  async #place(target: StepTarget, panel: Element): Promise<void> {
    const { element } = this;
    const box = target.box();
    // A control that has just gone has no place.
    if (!element.isConnected || !(box.width + box.height)) return;
    element.togglePopover(true);
    const spots = await Promise.all(SIDES.map((side) => this.#spotAt(side, box)));
    const [panelBox, neighbours] = [panel.getBoundingClientRect(), target.neighbours()];
    const costOf = ({ area, tip }: Spot): number =>
      overlap(area, box) * TARGET_WEIGHT +
      overlap(area, panelBox) * PANEL_WEIGHT +
      neighbours.reduce((sum, neighbour) => sum + overlap(area, neighbour), tip ? 0 : DETACHED_COST);
    const { side, area, tip } = spots.reduce((best, spot) => (costOf(spot) < costOf(best) ? spot : best));
    Object.assign(element.style, { left: `${area.x}px`, top: `${area.y}px` });
    element.dataset.side = tip ? side : '';
    Object.assign(this.#arrow.style, { left: '', top: '' }, tip);
  }

  async #spotAt(side: Side, box: DOMRect): Promise<Spot> {
    const { element } = this;
    const { x, y, middlewareData } = await computePosition({ getBoundingClientRect: () => box }, element, {
      strategy: 'fixed',
      placement: side,
      middleware: [
        offset(GAP),
        shift({ padding: MARGIN, crossAxis: true }),
        arrow({ element: this.#arrow, padding: GAP }),
      ],
    });
    const { arrow: point, shift: shifted } = middlewareData;
    const isLevel = side === 'left' || side === 'right';
    const reaches = Math.abs(isLevel ? shifted!.x : shifted!.y) < 1 && Math.abs(point!.centerOffset) <= GAP;
    const tip = isLevel ? { top: `${point!.y}px` } : { left: `${point!.x}px` };
    return { side, area: new DOMRect(x, y, element.offsetWidth, element.offsetHeight), tip: reaches ? tip : undefined };
  }
}
