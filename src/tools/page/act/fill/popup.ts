// The list or calendar that a field opens. It is found by what the field points at, or else by what appears.
import { boxOf } from '../../dom/field-box.ts';
import {
  closest,
  contains,
  focusedElement,
  isOnPage,
  isRendered,
  parentOf,
  referencedBy,
} from '../../dom/rendered-tree.ts';
import { poll, type Watch } from '../../dom/settle.ts';
import type { Line } from '../../read/lines.ts';
import { textOf } from '../../read/names.ts';
import { scanAffordably, scanPart } from '../../read/scan.ts';
import { offerKey } from '../keyboard.ts';
import { click } from '../pointer/click.ts';
import { needsConfirming, reach } from '../target.ts';

export class Popup {
  readonly field: Element;
  readonly watch: Watch;
  #element?: Element;
  /** What was on the page while the popup was closed. */
  #old = new Set<Element>();

  private constructor(field: Element, watch: Watch) {
    this.field = field;
    this.watch = watch;
  }

  /** To be called before anything that may open it. */
  static async of(field: Element, watch: Watch): Promise<Popup> {
    const popup = new Popup(field, watch);
    if (popup.#referenced()) await popup.close();
    else if (contains(boxOf(field), focusedElement() ?? document.body)) await popup.leave();
    await popup.#noteClosed();
    return popup;
  }

  get element(): Element | undefined {
    return this.#element;
  }

  /** Empty while it is closed. */
  async lines(): Promise<Line[]> {
    const known = this.#referenced() ?? this.#element;
    const lines = known && isOnPage(known) ? await contentOf(known) : [];
    this.#element = lines.length ? known : await this.#appeared();
    return lines.length || !this.#element ? lines : contentOf(this.#element);
  }

  /** Returns whether it opened within that time. */
  async open(ms: number): Promise<boolean> {
    if ((await this.lines()).length) return true;
    await this.#click();
    if (await this.appears(ms)) return true;
    // It was open already, and the click closed it.
    if (!(await this.#noteClosed())) return false;
    await this.#click();
    return this.appears(ms);
  }

  async appears(ms: number): Promise<boolean> {
    const isOpen = await poll(ms, this.watch.signal, async () => (await this.lines()).length > 0);
    if (isOpen) await this.watch.settled();
    return isOpen;
  }

  /** Presses the button that some pickers wait for before they take a choice. */
  async confirm(): Promise<void> {
    const button = (await this.lines()).find(({ text }) => /^button (ok|apply|done|confirm)$/i.test(text))?.element;
    if (button && !needsConfirming(button)) await click(button, reach(button));
    await this.watch.settled();
  }

  /** Leaving the field is tried first, because Escape may also close a dialog around it. */
  async close(): Promise<void> {
    const focused = focusedElement();
    const isInside = focused && this.#element && contains(this.#element, focused);
    if (!isInside) await this.leave();
    if (!(await this.lines()).length) return;
    offerKey('Escape', isInside ? focused : this.field);
    await this.watch.settled();
    await this.leave();
  }

  /** A field commits or discards what was typed when it loses the focus. */
  async leave(): Promise<void> {
    const focused = focusedElement() as HTMLElement | null;
    if (!focused || !contains(boxOf(this.field), focused)) return;
    blur(focused);
    await this.watch.settled();
  }

  /** On the field itself or its input, because the middle of its box may be a tag's cross. */
  async #click(): Promise<void> {
    const input = [...this.field.querySelectorAll('input')].find((it) => isRendered(it) && it.tabIndex >= 0);
    const element = input ?? this.field;
    await click(element, { ...reach(this.field), element });
  }

  /** Returns whether options have gone since this was last noted. */
  async #noteClosed(): Promise<boolean> {
    const now = new Set((await scanAffordably()).lines.map(({ element }) => element));
    const hasClosed = [...this.#old].some((element) => !now.has(element) && element.role === 'option');
    this.#old = now;
    return hasClosed;
  }

  #referenced(): Element | undefined {
    const owners = [this.field, closest(this.field, '[role=combobox]') ?? this.field];
    const lists = owners.flatMap((owner) => [
      ...referencedBy(owner, 'aria-controls'),
      ...referencedBy(owner, 'aria-owns'),
    ]);
    const list = lists.find((it) => isRendered(it) && !contains(it, this.field));
    return list && (this.#floatingAround(list) ?? list);
  }

  async #appeared(): Promise<Element | undefined> {
    const { lines } = await scanAffordably();
    // Tags, a placeholder and a button that clears the field come and go too, inside its box.
    const box = boxOf(this.field).getBoundingClientRect();
    for (const { element, state } of lines) {
      if (
        this.#old.has(element) ||
        (state === undefined && !hangsFrom(this.#floatingAround(element), box)) ||
        liesWithin(element, box) ||
        closest(element, '[role=tooltip],[role=alert]')
      )
        continue;
      const popup = this.#floatingAround(element) ?? (element.role === 'option' ? element.parentElement : undefined);

      if (popup && (/[\p{L}\d]/u.test(popup.textContent + textOf(popup)) || popup.querySelector('input'))) return popup;
    }
  }

  #floatingAround(element: Element): Element | undefined {
    let floating: Element | undefined;
    for (let part: Element | null = element; part && !contains(part, this.field); part = parentOf(part)) {
      if (/absolute|fixed/.test(getComputedStyle(part).position)) floating = part;
    }
    return floating;
  }
}

/** A closed list may stay in the page with nothing in it. */
const contentOf = async (popup: Element): Promise<Line[]> =>
  (await scanPart(popup)).filter(({ element }) => element.role !== 'listbox');

/** A list that only says "No results" is told from a hint or an error by its place and size. */
function hangsFrom(panel: Element | undefined, box: DOMRect): boolean {
  const boxes = [panel, panel?.firstElementChild].flatMap((part) => part?.getBoundingClientRect() ?? []);
  return boxes.some(
    ({ top, width, height }) => Math.abs(top - box.bottom) < 16 && width > box.width * 0.8 && height > 32,
  );
}

function liesWithin(element: Element, box: DOMRect): boolean {
  const { top, bottom, left } = element.getBoundingClientRect();
  return top >= box.top - 2 && bottom <= box.bottom + 2 && left >= box.left - 16 && left <= box.right;
}

/** A window that is in the background sends no events when the focus moves. */
function blur(element: HTMLElement): void {
  element.blur();
  if (element.ownerDocument.hasFocus()) return;
  element.dispatchEvent(new FocusEvent('blur'));
  element.dispatchEvent(new FocusEvent('focusout', { bubbles: true, composed: true }));
}
