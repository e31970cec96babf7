// Keeps the chat usable beside the site's dialogs and menus, and off what the agent touches.
import { PAGE_ACTION_EVENT } from '../../common/page-action-event.ts';
import { awayStyles, besidePageStyles } from './beside-page.styles.ts';
import type { Chat } from './chat.ts';
import { keepKeyboardAccess } from './keyboard-access.ts';
import { Lodging } from './lodging.ts';
import { Placement } from './placement.ts';
import { shieldEvents } from './shield.ts';

const LAYER_ATTRIBUTES = ['open', 'inert', 'aria-hidden', 'aria-modal', 'hidden'];
const LAYER_EVENTS = ['focusin', 'toggle', 'transitionend', 'animationend', 'scrollend', 'resize'];
/** A dialog can close by a change of style, or inside a shadow root, which nothing announces. */
const CHECK_WHILE_AWAY_MS = 200;

const placements = new WeakMap<Chat, Placement>();

/** Starts watching the page, unless that has begun. It ends when the element leaves the page. */
export function liveBesidePage(chat: Chat, cause?: Event): void {
  if (!chat.isConnected || !chat.shadowRoot!.adoptedStyleSheets) return;
  if (!placements.has(chat)) placements.set(chat, watchPage(chat));
  if (cause?.type === PAGE_ACTION_EVENT) placements.get(chat)!.showPage();
}

function watchPage(chat: Chat): Placement {
  const watching = new AbortController();
  const { signal } = watching;
  const lodging = new Lodging(chat);
  const placement = new Placement(chat);
  let frame = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const update = (): void => {
    frame = 0;
    clearTimeout(timer);
    if (chat.isConnected) lodging.update();
    adopt(chat, awayStyles.styleSheet!, lodging.isAway);
    if (!chat.isConnected) {
      watching.abort();
      observer.disconnect();
      placements.delete(chat);
      return;
    }
    placement.update();
    if (lodging.isAway) timer = setTimeout(updateSoon, CHECK_WHILE_AWAY_MS);
  };
  const updateSoon = (): void => void (frame ||= requestAnimationFrame(update));
  const observer = new MutationObserver((changes) => {
    lodging.notice(changes);
    adopt(chat, awayStyles.styleSheet!, lodging.isAway);
    updateSoon();
  });

  adopt(chat, besidePageStyles.styleSheet!, true);
  observer.observe(document, { subtree: true, childList: true, attributeFilter: LAYER_ATTRIBUTES });
  observer.observe(chat.shadowRoot!, { subtree: true, attributeFilter: ['data-status', 'hidden'] });
  for (const type of LAYER_EVENTS) addEventListener(type, updateSoon, { signal, capture: true });
  keepKeyboardAccess(chat, signal);
  shieldEvents(chat, signal);
  update();
  return placement;
}

function adopt({ shadowRoot }: Chat, sheet: CSSStyleSheet, wanted: boolean): void {
  const sheets = shadowRoot!.adoptedStyleSheets;
  if (sheets.includes(sheet) === wanted) return;
  shadowRoot!.adoptedStyleSheets = wanted ? [...sheets, sheet] : sheets.filter((other) => other !== sheet);
}
