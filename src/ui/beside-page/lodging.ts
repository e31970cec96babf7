import { findIn, isBusy, isGuiding, isInline, panelOf, type Chat } from './chat.ts';
import { ancestryOf, findLayers, isShown, SHUT_AWAY, type Layers } from './layers.ts';

/** The calls in which a framework names the element as a child of the parent that it rendered it into. */
const CHILD_METHODS = ['insertBefore', 'removeChild', 'replaceChild'] as const;

/**
 * Only what is inside a modal dialog can be used, by pointer, keyboard or screen reader. So the element lodges in the
 * site's dialog while that is open, and a placeholder keeps its place at home.
 */
export class Lodging {
  #chat: Chat;
  #away?: { container: Element; placeholder: Element; parent: Node };

  constructor(chat: Chat) {
    this.#chat = chat;
  }

  get isAway(): boolean {
    return !!this.#away;
  }

  /** Moves the element to where it can be used now. */
  update(): void {
    const chat = this.#chat;
    if (this.#away && !this.#away.placeholder.isConnected) return this.#goHome();
    const layers = findLayers(chat);
    const container = this.#choose(layers);
    if (!container) this.#goHome();
    else if (container !== chat.parentNode || !this.#away) this.#moveInto(container);
    if (layers.modal || layers.hasMenu) for (const name of ['inert', 'aria-hidden']) chat.removeAttribute(name);
  }

  /** Acts at once on changes that took the element out of its lodging. */
  notice(changes: MutationRecord[]): void {
    const chat = this.#chat;
    const away = this.#away;
    if (!away || (chat.isConnected && chat.parentNode === away.container)) return;
    const others = changes
      .filter(({ target }) => target === away.container)
      .flatMap(({ removedNodes }) => [...removedNodes].filter((node) => node !== chat));
    const wentWithDialog = chat.parentNode === away.container || (!chat.parentNode && others.length > 0);
    // Otherwise the site has moved or removed the element itself, and that stands.
    if (wentWithDialog) this.#goHome();
    else this.#giveUpHome();
  }

  #choose({ nativeModal, modal, popover, hasMenu }: Layers): Element | undefined {
    const chat = this.#chat;
    const home = this.#away?.placeholder ?? chat;
    const around = ancestryOf(home).slice(1);
    const inline = isInline(chat);
    if (chat.hidden || (inline && !isLaidOut(home))) return;
    const isShutAway = around.some((ancestor) => ancestor.matches(SHUT_AWAY));
    // An inline chat does not leave its place for each of the site's menus, but only for those of a run.
    const inUse = inline ? isBusy(chat) : chat.open || isGuiding(chat);
    const layer = (inUse && popover) || nativeModal || ((inline || inUse || isShutAway) && modal);
    if (layer) return around.includes(layer) ? undefined : containerFor(layer);
    if (hasMenu && (inline ? inUse : isShutAway)) return document.body;
  }

  #moveInto(container: Element): void {
    const chat = this.#chat;
    this.#away = { ...(this.#away ?? this.#keepHome()), container };
    this.#move(() => container.append(chat));
  }

  #keepHome(): { placeholder: Element; parent: Node } {
    const chat = this.#chat;
    const parent = chat.parentNode!;
    const placeholder = document.createElement('agent-chat-placeholder');
    const { width, height } = chat.getBoundingClientRect();
    placeholder.slot = chat.slot;
    placeholder.style.cssText = isInline(chat)
      ? `display: block; width: ${width}px; max-width: 100%; height: ${height}px`
      : 'display: none';
    chat.before(placeholder);
    for (const name of CHILD_METHODS) {
      const value = (...nodes: Node[]): unknown => {
        if (nodes.includes(chat)) this.#goHome();
        return Reflect.apply(Node.prototype[name], parent, nodes);
      };
      Object.defineProperty(parent, name, { value, configurable: true, writable: true });
    }
    return { placeholder, parent };
  }

  #goHome(): void {
    const placeholder = this.#away?.placeholder;
    if (!placeholder) return;
    this.#move(() => {
      this.#chat.remove();
      placeholder.before(this.#chat);
      this.#giveUpHome();
    });
  }

  #giveUpHome(): void {
    const { placeholder, parent } = this.#away!;
    this.#away = undefined;
    placeholder.remove();
    for (const name of CHILD_METHODS) Reflect.deleteProperty(parent, name);
    panelOf(this.#chat)?.removeAttribute('popover');
  }

  /** A move drops the focus, the scroll position and the place in the top layer, so all three are put back. */
  #move(move: () => void): void {
    const chat = this.#chat;
    const focused = chat.shadowRoot!.activeElement as HTMLElement | null;
    const transcript = findIn(chat, '[part=transcript]');
    const scrolled = transcript?.clientHeight ? transcript.scrollTop : undefined;
    move();
    if (!chat.isConnected) return;
    if (this.#away && isInline(chat)) panelOf(chat)?.setAttribute('popover', 'manual');
    for (const layer of chat.shadowRoot!.querySelectorAll<HTMLElement>('[popover]')) layer.showPopover();
    transcript?.scrollTo({ top: scrolled ?? transcript.scrollHeight, behavior: 'instant' });
    focused?.focus({ preventScroll: true });
  }
}

/** A component's dialog is entered through its slot, so that the site's styles and queries still reach the element. */
function containerFor(layer: Element): Element {
  const { host } = layer.getRootNode() as ShadowRoot;
  return host && layer.querySelector('slot:not([name])') ? host : layer;
}

/** False for an inline chat in a closed tab or drawer, which a dialog is no reason to show. */
function isLaidOut(home: Element): boolean {
  const { left, right } = home.getBoundingClientRect();
  return isShown(home) && right > 0 && left < innerWidth;
}
