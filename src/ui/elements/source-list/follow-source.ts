// Makes sure that a visitor who follows a source sees its passage.
import { pause } from '../../../common/abort.ts';
import { decodeAddressPart } from '../../../common/decode-address-part.ts';
import { PAGE_ACTION_EVENT } from '../../../common/page-action-event.ts';
import { addressOf, type Source } from './find-sources.ts';

const FOLLOWED_KEY = 'agent-chat-source';
const QUOTE_MARK = ':~:text=';
const MAX_QUOTED_WORDS = 8;
/** A line this many characters below its heading is on the same screen, even on a phone. */
const NEAR_HEADING = 200;
const BLOCKS = 'p,li,dd,dt,tr,pre,blockquote';
const CLEARED_HEIGHT = 120;
const STILL_MS = 200;
/** Long enough for the chat to download its placement. */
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
  if (pathname === location.pathname && search === location.search) void showPassage(href);
  else withStorage(() => sessionStorage.setItem(FOLLOWED_KEY, href));
}

export function showPassageOnArrival(): void {
  withStorage(() => {
    const href = sessionStorage.getItem(FOLLOWED_KEY);
    sessionStorage.removeItem(FOLLOWED_KEY);
    if (href) void showPassage(href);
  });
}

async function showPassage(href: string): Promise<void> {
  // On a phone this folds the chat, which would cover the whole page.
  dispatchEvent(new Event(PAGE_ACTION_EVENT));
  await scrollingEnded();
  const [id = '', quote] = (href.split('#')[1] ?? '').split(QUOTE_MARK).map(decodeAddressPart);
  const heading = document.getElementById(id) ?? document.getElementsByName(id)[0];
  const quoted = quote && findQuote(quote, heading);
  const passage = quoted || heading;
  if (!passage) return;
  // Not every browser follows a quotation, and a site's fixed header may cover a heading.
  if (quoted || isCovered(passage)) {
    (passage.querySelector('h1,h2,h3,h4') ?? passage).scrollIntoView({ block: 'center', behavior: 'instant' });
  }
  keepClear(passage.getBoundingClientRect());
}

/** A smooth scroll that is under way would carry on from wherever it was moved to, and so overshoot. */
async function scrollingEnded(): Promise<void> {
  let last: number;
  do {
    last = scrollY;
    await pause(STILL_MS);
  } while (scrollY !== last);
}

/** The innermost of the first blocks that hold the words, from the heading on. */
function findQuote(quote: string, heading?: Element): Element | undefined {
  const blocks = [...document.querySelectorAll(BLOCKS)]
    .filter((block) => !heading || heading.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING)
    .filter((block) => block.textContent.replace(/\s+/g, ' ').includes(quote));
  return blocks.find((block, index) => !block.contains(blocks[index + 1] ?? null));
}

function isCovered(element: Element): boolean {
  const { left, top } = element.getBoundingClientRect();
  const onTop = document.elementsFromPoint(left + 2, top + 2).find((each) => !each.matches('agent-chat'));
  return !onTop || !(element.contains(onTop) || onTop.contains(element));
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
