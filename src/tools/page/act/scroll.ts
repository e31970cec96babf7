import { findAncestor } from '../dom/rendered-tree.ts';
import { watchPage } from '../dom/settle.ts';
import { describeScroll } from '../dom/sight.ts';
import { readPage } from '../read/reading.ts';
import { scan } from '../read/scan.ts';

export type Direction = 'down' | 'up' | 'top' | 'bottom';

export async function scrollPage(
  direction: Direction,
  element: Element | undefined,
  signal: AbortSignal,
): Promise<string> {
  const { lines, roots, modal } = await scan('viewport');
  const page = document.scrollingElement ?? document.body;
  // In an application or a dialog it is a pane that scrolls, and the window does not.
  const panes = lines.map((line) => line.element).filter(canScroll);
  const largestPane = panes.sort((a, b) => b.clientHeight * b.clientWidth - a.clientHeight * a.clientWidth)[0];
  const scroller =
    (element ? findAncestor(element, canScroll) : modal || !canScroll(page) ? largestPane : page) ?? page;
  const from = scroller.scrollTop;
  const screen = scroller.clientHeight * 0.9;
  const distances = { down: screen, up: -screen, top: -scroller.scrollHeight, bottom: scroller.scrollHeight };
  const watch = watchPage(roots, signal);
  if (scroller !== page) scroller.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  scroller.scrollBy({ top: distances[direction], behavior: 'instant' });
  await watch.settled().finally(watch.stop);
  const outcome = Math.abs(scroller.scrollTop - from) < 1 ? 'It does not scroll further that way.' : 'Scrolled.';
  return `${outcome}\n${await readPage('viewport')}`;
}

const canScroll = (element: Element): boolean =>
  !!describeScroll(element) &&
  (element === element.ownerDocument.scrollingElement || /auto|scroll/.test(getComputedStyle(element).overflowY));
