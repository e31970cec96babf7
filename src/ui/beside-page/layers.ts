// What the site shows over its page: dialogs, menus and popovers.

const DIALOG = 'dialog[open],[aria-modal=true],[role=dialog],[role=alertdialog]';
const MENU = '[role=menu],[role=listbox]';
/** How libraries shut the rest of the page away from screen readers, or from everyone. */
export const SHUT_AWAY = '[inert],[aria-hidden=true]';

export interface Layers {
  /** The browser makes everything outside this one inert. */
  nativeModal?: Element;
  /** The modal dialog on top, whether the browser's or a library's. */
  modal?: Element;
  /** The browser closes this one on any press outside it. */
  popover?: Element;
  /** A menu is open that shuts the rest of the page away. */
  hasMenu: boolean;
}

/** The element and all that it is rendered in, innermost first. */
export function ancestryOf(element: Element | null | undefined): Element[] {
  const ancestry: Element[] = [];
  for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? (at.parentNode as ShadowRoot | null)?.host) {
    ancestry.push(at);
  }
  return ancestry;
}

export function focusedElement(root: Document | ShadowRoot = document): Element | null {
  const active = root.activeElement;
  return (active?.shadowRoot && focusedElement(active.shadowRoot)) ?? active;
}

export function isShown(element: Element): boolean {
  return element.getClientRects().length > 0 && getComputedStyle(element).visibility === 'visible';
}

export const isInDialog = (element: Element): boolean => ancestryOf(element).some((at) => at.matches(DIALOG));

/** In something that may close when it loses the focus, or on the control that opened one. */
export const isInLayer = (element: Element): boolean =>
  element.ariaExpanded === 'true' || ancestryOf(element).some((at) => at.matches(`${DIALOG},${MENU},[popover]`));

/** A search cannot enter shadow roots, so dialogs in them are found around the focus and around the `chat`. */
export function findLayers(chat: Element): Layers {
  const nearby = [...ancestryOf(chat).reverse(), ...ancestryOf(focusedElement()).reverse()];
  const find = (selector: string): Element[] =>
    [...document.querySelectorAll(selector), ...nearby.filter((element) => element.matches(selector))].filter(
      (element) => element.getRootNode() !== chat.shadowRoot,
    );
  const dialogs = find(DIALOG);
  const nativeModal = dialogs.findLast((dialog) => dialog.localName === 'dialog' && dialog.matches(':modal'));
  const isModal = (dialog: Element): boolean => dialog.ariaModal === 'true' || isPageShutAway() || hasBackdrop();
  const isUsable = (layer: Element): boolean => !nativeModal || ancestryOf(layer).includes(nativeModal);
  return {
    nativeModal,
    modal: nativeModal ?? dialogs.findLast((dialog) => isOpen(dialog) && isModal(dialog)),
    popover: find('[popover=""],[popover=auto i]').findLast((layer) => isOpen(layer) && isUsable(layer)),
    hasMenu: (isPageShutAway() || !!document.querySelector('[inert]')) && find(MENU).some(isOpen),
  };
}

/** Sites leave closed dialogs in the page: hidden, transparent or off the screen. */
function isOpen(layer: Element): boolean {
  if (!isShown(layer)) return false;
  const { top, right, bottom, left, width, height } = layer.getBoundingClientRect();
  const isOffScreen = width * height > 0 && (right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight);
  const hides = (at: Element): boolean => at.matches(SHUT_AWAY) || getComputedStyle(at).opacity === '0';
  return !isOffScreen && !ancestryOf(layer).some(hides);
}

function isPageShutAway(): boolean {
  return [...document.body.children].some((part) => part.matches(SHUT_AWAY) && isShown(part) && !!part.firstChild);
}

function hasBackdrop(): boolean {
  const corner = document.elementFromPoint(1, 1);
  if (!corner || getComputedStyle(corner).position !== 'fixed') return false;
  return corner.clientWidth > innerWidth * 0.9 && corner.clientHeight > innerHeight * 0.9;
}
