// Makes sure that a visitor who follows a source sees its passage.
import { PAGE_ACTION_EVENT } from '../../../common/page-action-event.ts';
import { addressOf, type Source } from './find-sources.ts';

const FOLLOWED_KEY = 'agent-chat-source';
const QUOTE_MARK = ':~:text=';
const MAX_QUOTED_WORDS = 8;
/** A line this many characters below its heading is on the same screen, even on a phone. */
const NEAR_HEADING = 200;
const BLOCKS = 'p,li,dd,dt,td,th,pre,blockquote';
const CLEARED_HEIGHT = 120;
/** Long enough for the chat to download its placement, and for a smooth scroll to end. */
const CLEARING_MS = 2000;

/** Where a heading does not lead to the line itself, the link also quotes its start, which the browser marks. */
export function linkTo({ url, text, line, atHeading }: Source): string {
  const { href, hash } = addressOf(url)!;
  // A quotation cannot span the cells of a table, or what was withheld.
  const [start = ''] = line.replace(/\[([^[\]]*)\]\(\/[^\s)]*\)/g, '$1').split(/ \| |\(hidden\)|(?<=。)/);
  const quote = start.trim().split(/\s+/).slice(0, MAX_QUOTED_WORDS).join(' ');
  if (!quote || (atHeading && text.indexOf(line) < NEAR_HEADING)) return href;
  return `${href}${hash ? '' : '#'}${QUOTE_MARK}${encodeURIComponent(quote).replaceAll('-', '%2D')}`;
}

/** Browsers hide a link's quotation from the page that it leads to, so that page finds it in storage. */
export function noteFollowing({ href, pathname, search }: HTMLAnchorElement): void {
  if (pathname === location.pathname && search === location.search) setTimeout(showPassage, 0, href);
  else withStorage(() => sessionStorage.setItem(FOLLOWED_KEY, href));
}

export function showPassageOnArrival(): void {
  withStorage(() => {
    const href = sessionStorage.getItem(FOLLOWED_KEY);
    sessionStorage.removeItem(FOLLOWED_KEY);
    if (href) showPassage(href);
  });
}

function showPassage(href: string): void {
  // On a phone this folds the chat, which would cover the whole page.
  dispatchEvent(new Event(PAGE_ACTION_EVENT));
  const quote = decodeURIComponent(href.split(QUOTE_MARK)[1] ?? '');
  const blocks = quote ? [...document.querySelectorAll(BLOCKS)] : [];
  const quoting = blocks.filter((block) => block.textContent.replace(/\s+/g, ' ').includes(quote));
  const quoted = quoting.find((block, index) => !block.contains(quoting[index + 1] ?? null));
  quoted?.scrollIntoView({ block: 'center', behavior: 'instant' });
  const passage = quoted ?? document.querySelector(':target');
  if (passage) keepClear(passage.getBoundingClientRect());
}

/** The chat moves off whatever is marked with this tag. The mark itself cannot be seen. */
function keepClear({ left, top, width }: DOMRect): void {
  const mark = document.createElement('agent-chat-highlight');
  mark.style.cssText = `all: initial; position: absolute; pointer-events: none; left: ${left + scrollX}px;
    top: ${top + scrollY}px; width: ${width}px; height: ${CLEARED_HEIGHT}px`;
  document.documentElement.append(mark);
  setTimeout(() => mark.remove(), CLEARING_MS);
}

function withStorage(use: () => void): void {
  try {
    use();
  } catch {
    // Without storage the link opens in another tab.
  }
}
