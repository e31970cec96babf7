// Dialogs and menus watch the whole document, often in the capture phase, for presses, keys and focus outside them.
// The chat's events are stopped at the window, before those listeners, and passed on inside the shadow root.
import { isFrom, type Chat } from './chat.ts';
import { ancestryOf, findLayers, focusedElement, isInLayer, isShown } from './layers.ts';

const PRESSES = ['pointerdown', 'mousedown', 'touchstart'];
const RELEASES = ['pointerup', 'mouseup', 'touchend'];
const CLICKS = ['click', 'dblclick', 'auxclick', 'contextmenu'];
const TYPING = ['keydown', 'keyup', 'keypress', 'beforeinput', 'input', 'paste', 'cut', 'copy'];
const SCROLLING = ['wheel', 'touchmove'];
const FOCUS = ['focus', 'focusin'];
const BLUR = ['blur', 'focusout'];

export function shieldEvents(chat: Chat, signal: AbortSignal): void {
  let pressedInChat = false;
  let lastFocusedOnPage = focusedElement();
  /** Many a menu is known only by the focus, which is in it or on the button that opened it. */
  const isLayerOpen = (): boolean => {
    const { modal, popover, hasMenu } = findLayers(chat);
    const last = lastFocusedOnPage;
    return (
      !!(modal ?? popover) ||
      hasMenu ||
      (!!last && !ancestryOf(last).includes(chat) && isShown(last) && isInLayer(last))
    );
  };
  const onEvent = (event: Event): void => {
    const { type } = event;
    const target = event.composedPath()[0] as Element;
    if (type === 'pointerdown') pressedInChat = isFrom(chat, event);
    if (!isFrom(chat, event)) {
      if (type === 'focusin') lastFocusedOnPage = target;
      const leavesForChat = BLUR.includes(type) && chat.contains((event as FocusEvent).relatedTarget as Node | null);
      if (leavesForChat && isInLayer(target)) event.stopImmediatePropagation();
    } else if (target.getRootNode() !== chat.shadowRoot) {
      // What the site slots into the chat is in the page's own tree, where a copy would pass the same listeners.
      const isEscape = type === 'keydown' && disturbsLayer(event, target);
      if (!(isEscape || [...PRESSES, ...FOCUS].includes(type)) || !isLayerOpen()) return;
      event.stopImmediatePropagation();
      if (isEscape) event.preventDefault();
    } else if (pressedInChat || !RELEASES.includes(type)) {
      // A drag that began on the page is left to end there.
      relay(event, target);
    }
  };
  for (const type of [...PRESSES, ...RELEASES, ...CLICKS, ...TYPING, ...SCROLLING, ...FOCUS, ...BLUR]) {
    addEventListener(type, onEvent, { signal, capture: true, passive: /^(touch|wheel)/.test(type) });
  }
  // A card's listeners are on its container or within. Other slots may depend on their framework's, further up.
  const keepInCard = (event: Event): void => {
    const isFromCard = (event.target as Element).closest('agent-chat > [slot^=card-]');
    if (isFromCard && isLayerOpen()) event.stopPropagation();
  };
  for (const type of [...CLICKS, ...TYPING]) chat.addEventListener(type, keepInCard, { signal });
}

/** The copy is a plain `Event`, so only the original has a default action, such as ticking a box. */
function relay(original: Event, target: Element): void {
  original.stopImmediatePropagation();
  const { type, bubbles, cancelable } = original;
  const copy = Object.assign(new Event(type, { bubbles, cancelable }), { original });
  for (const name in original) {
    if (!(name in copy)) Reflect.set(copy, name, Reflect.get(original, name));
  }
  if (!target.dispatchEvent(copy) || disturbsLayer(original, target)) original.preventDefault();
}

/** Escape would close a native dialog or popover, and a press on a button would take the focus out of a menu. */
function disturbsLayer(event: Event, target: Element): boolean {
  const { key, isComposing } = event as KeyboardEvent;
  if (event.type === 'keydown') return key === 'Escape' && !isComposing && !isInOwnDialog(target);
  const focused = focusedElement();
  const isFocusInLayer = !!focused && focused.getRootNode() !== target.getRootNode() && isInLayer(focused);
  return event.type === 'mousedown' && isFocusInLayer && !!target.closest('button');
}

/** As opposed to the site's dialog that the chat lodges in. */
function isInOwnDialog(target: Element): boolean {
  const dialog = target.closest('dialog');
  return !!dialog && !dialog.querySelector('agent-chat');
}
