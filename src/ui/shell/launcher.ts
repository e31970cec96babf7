import { create, setAttributes } from '../dom.ts';

export const CHAT = 'M7 4h10a4 4 0 0 1 4 4v6a4 4 0 0 1-4 4h-5l-5 3v-3a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zm1 5h8m-8 4h5';
export const DOWN = 'm6 9 6 6 6-6';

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
