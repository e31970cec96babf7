import { create, setAttributes } from '../base/create-element.ts';
import { CHAT, DOWN } from '../base/launcher-icons.ts';

const SVG = 'http://www.w3.org/2000/svg';

/** Holds the icon for each state. `aria-expanded` picks the one that shows. */
export function createLauncher(): HTMLButtonElement {
  return create('button', { part: 'launcher' }, create('slot', { name: 'launcher' }, draw(CHAT)), draw(DOWN));
}

function draw(d: string): Element {
  const svg = document.createElementNS(SVG, 'svg');
  setAttributes(svg, { viewBox: '0 0 24 24', 'aria-hidden': 'true' });
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', d);
  return svg;
}
