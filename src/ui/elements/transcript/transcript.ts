import { html, nothing, type TemplateResult } from 'lit';
import { readFlag } from '../../base/flags.ts';
import { CHAT, DOWN } from '../../base/launcher-icons.ts';
import { icon, iconButton } from '../../kit/buttons.ts';
import { features } from '../load-extras.ts';
import type { Panel } from '../../panel/panel.ts';
import { Row } from '../row/row.ts';

/** Rows are rendered this many at a time, from the end. */
const PAGE = 16;
/** Earlier rows are added when the visitor scrolls this close to the first. */
const LOOKAHEAD_PX = 400;

/** The scrolling conversation. It keeps a row for each item near the end, and more as the visitor scrolls up. */
export class Transcript {
  #panel: Panel;
  #list = document.createElement('div');
  #rows = new Map<string, Row>();
  #scroller?: HTMLElement;
  #threadId?: string;
  #following = true;
  #scrollTop = 0;
  #stale = false;

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  /** The view has items before the first row. */
  get hasUnrendered(): boolean {
    return this.#panel.view.items.length > this.#rows.size;
  }

  invalidate(): void {
    this.#stale = true;
  }

  follow(): void {
    this.#following = true;
    this.#onResize();
  }

  /** Stays where it is, for when the visitor unfolds something that they mean to read. */
  hold(): void {
    this.#following = false;
  }

  /** How the last row begins: its notice, or the first section of its text, which is a few pages at most. */
  lastWords(): string | undefined {
    const row = this.#list.lastElementChild;
    return row?.querySelector<HTMLElement>('.outcome .notice span, .markdown:not(:has(~ .outcome)) > *')?.innerText;
  }

  render(): TemplateResult {
    const panel = this.#panel;
    const { view, strings } = panel;
    const last = view.items.at(-1);
    const showsProgress =
      last?.type === 'turn' &&
      ((last.streaming && (last.text || last.retryAt)) || last.calls.some((call) => !call.result && !call.error));
    const { early } = panel.composer;
    const empty = !last && !early && !(view.status === 'loading' && readFlag(panel.host, 'messages', true));
    const jump = (): void => {
      panel.focus();
      this.follow();
    };
    // The log is not live, or every token would be read out. The panel announces finished replies instead.
    return html`<div
        part="transcript"
        role="log"
        aria-live="off"
        aria-label=${strings.transcript}
        tabindex="0"
        @click=${(event: Event) => (event.target as Element).closest('summary') && this.hold()}
        @scroll=${() => this.#onScroll()}
      >
        <div class="content">
          ${empty ? this.#greeting() : nothing} ${this.#list}
          ${
            early &&
            html`<div class="row">
              <div class="user"><div class="bubble" dir="auto" .textContent=${early}></div></div>
            </div>`
          }
          ${
            early || (view.status === 'running' && !showsProgress)
              ? html`<div class="working" role="img" aria-label=${strings.working}><i></i><i></i><i></i></div>`
              : nothing
          }
          ${
            view.status === 'interrupted' || view.queue.length
              ? panel.onDemand.get(features.runStates)?.tail()
              : nothing
          }
        </div>
      </div>
      <div class="jump" hidden>${iconButton(strings.latest, DOWN, jump)}</div>`;
  }

  update(addEarlier = false): void {
    const { items, threadId } = this.#panel.view;
    this.#scroller ??= this.#observe();
    if (threadId !== this.#threadId) this.#following = true;
    this.#threadId = threadId;

    const [anchor] = this.#rows.values();
    const first = items.findLastIndex((item) => item.key === anchor?.item.key);
    const overgrown = this.#following && !addEarlier && items.length - first > 4 * PAGE;
    const start = Math.max(0, first < 0 || overgrown ? items.length - PAGE : first - (addEarlier ? PAGE : 0));

    const rows = new Map(
      items.slice(start).map((item) => [item.key, this.#rows.get(item.key) ?? new Row(this.#panel, item)]),
    );
    for (const [key, row] of this.#rows) if (!rows.has(key)) row.element.remove();
    this.#rows = rows;
    let next = this.#list.firstChild;
    for (const item of items.slice(start)) {
      const row = rows.get(item.key)!;
      if (this.#stale || row.item !== item || !row.element.parentNode) row.render(item);
      if (row.element === next) next = next.nextSibling;
      else this.#list.insertBefore(row.element, next);
    }
    this.#stale = false;
  }

  #greeting(): TemplateResult {
    const { host, strings, composer } = this.#panel;
    const prompts = host.suggestions?.map((prompt) => prompt.trim()).filter(Boolean);
    return html`<div part="greeting">
      <slot name="greeting">
        ${icon(CHAT)}
        <p>${host.greeting ?? strings.greeting}</p>
      </slot>
      ${prompts?.map(
        (prompt) =>
          html`<button
            part="suggestion"
            class="button"
            @click=${({ detail }: MouseEvent) => detail < 2 && composer.send(prompt)}
          >
            ${prompt}
          </button>`,
      )}
    </div>`;
  }

  /** Sizes are read only where the browser has just laid out, so that streaming never forces a layout. */
  #observe(): HTMLElement {
    const scroller = this.#panel.find('[part=transcript]')!;
    const observer = new ResizeObserver(() => this.#onResize());
    observer.observe(scroller);
    observer.observe(scroller.firstElementChild!);
    return scroller;
  }

  #onResize(): void {
    const scroller = this.#scroller;
    if (!scroller) return;
    if (this.#following) scroller.scrollTop = scroller.scrollHeight;
    this.#onScroll();
  }

  #onScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller!;
    if (!clientHeight) return;
    const atEnd = scrollHeight - scrollTop - clientHeight < 4;
    // Growing content also leaves the end, but only the visitor moves up.
    const following = atEnd || (this.#following && scrollTop >= this.#scrollTop);
    this.#scrollTop = scrollTop;
    this.#following = following;
    this.#panel.find('.jump')!.hidden = following;
    if (scrollTop < LOOKAHEAD_PX && (this.hasUnrendered || this.#panel.view.hasEarlier)) {
      void this.#panel.onDemand.load(features.scrollback).then((scrollback) => scrollback?.extend(this.#scroller!));
    }
  }
}
