import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Item, View } from '../../../agent/view/view.ts';
import { CHAT, DOWN } from '../../base/launcher-icons.ts';
import { icon, iconButton } from '../../kit/buttons.ts';
import { PanelElement } from '../../kit/panel-element.ts';
import { rowStyles } from '../row/row.styles.ts';
import '../row/row.ts';
import { ScrollFollower } from './scroll-follower.ts';
import { extra, loadExtras } from '../load-extras.ts';
import { SilenceWatch } from './silence-watch.ts';
import { transcriptStyles } from './transcript.styles.ts';

/** Rows are added this many at a time, from the end. */
const PAGE = 16;

/** What an empty thread shows. */
export interface Welcome {
  greeting: string;
  suggestions: readonly string[];
}

/** A search hit that the visitor has chosen. Each new object is scrolled to once. */
export interface Found {
  entryId: number;
}

/** The scrolling conversation. It has rows for the items near the end or a search hit, and adds more as the visitor scrolls. */
export class Transcript extends PanelElement {
  static override styles = [rowStyles, transcriptStyles];
  static override properties: PropertyDeclarations = {
    view: {},
    welcome: {},
    sending: {},
    found: {},
    rows: { state: true },
  };

  declare view: View;
  declare welcome?: Welcome;
  /** A message that was sent while the thread was loading, and is not yet among its items. */
  declare sending?: string;
  declare found?: Found;
  /** The part of the view's items that has rows. */
  declare private rows?: readonly Item[];

  #follower = new ScrollFollower(this, {
    onNearTop: () => void this.#showEarlier(),
    onNearBottom: () => this.#showLater(),
  });
  #silence = new SilenceWatch(this);
  /** How many items follow the last row. Only going to a search hit leaves any. */
  #laterCount = 0;
  #foundKey?: string;
  #addingRows = false;

  /** Whether to keep the end in view. */
  follow(following: boolean): void {
    this.#follower.following = following;
    if (following) this.#foundKey = undefined;
  }

  /** How the last row begins: its notice, or the first section of its text, which is a few pages at most. */
  get lastWords(): string | undefined {
    const row = this.querySelector('agent-chat-row:last-child');
    return (
      row?.querySelector<HTMLElement>('.outcome span') ?? row?.querySelector<HTMLElement>('.markdown > *')
    )?.innerText?.trim();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { items, threadId } = this.view;
    if (changed.has('view') && this.hasUpdated && changed.get('view')!.threadId !== threadId) this.follow(true);
    let first = this.#firstRowIn(items);
    const hit = changed.has('found') && this.found && items.findLast(({ entryId }) => entryId! <= this.found!.entryId);
    if (hit) {
      first = items.indexOf(hit);
      this.#foundKey = hit.key;
      this.#laterCount = Math.max(0, items.length - first - PAGE);
      this.follow(false);
    } else if (first < 0 || this.#follower.following) {
      this.#laterCount = 0;
      if (first < 0 || items.length - first > 4 * PAGE) first = Math.max(0, items.length - PAGE);
    }
    this.rows = items.slice(first, Math.max(first + 1, items.length - this.#laterCount));
  }

  protected override updated(changed: PropertyValues<this>): void {
    // The hit is the first row, and earlier ones are added above it without moving it.
    if (changed.has('found') && this.found) this.#follower.scroller.scrollTop = 0;
  }

  protected override render(): TemplateResult {
    const { env, view, sending } = this;
    const { strings } = env;
    const jump = (): void => {
      this.fire('return-focus');
      this.follow(true);
    };
    // The log is not live, or every token would be read out. The panel announces finished replies instead.
    return html`<div
        part="transcript"
        role="log"
        aria-live="off"
        aria-label=${strings.transcript}
        tabindex="0"
        @click=${this.#onClick}
      >
        <div class="content">
          ${this.welcome && !view.items.length && !sending ? this.#welcome(this.welcome) : nothing}
          <div>
            ${repeat(
              this.rows!,
              ({ key }) => key,
              (item) =>
                html`<agent-chat-row
                  class="row ${item.key === this.#foundKey ? 'found' : ''}"
                  .env=${env}
                  .item=${item}
                ></agent-chat-row>`,
            )}
          </div>
          ${
            sending &&
            html`<div class="row">
              <div class="user"><div class="bubble" dir="auto" .textContent=${sending}></div></div>
            </div>`
          }
          ${
            sending || this.#silence.silent || awaitsModel(view)
              ? html`<div class="working" role="img" aria-label=${strings.working}><i></i><i></i><i></i></div>`
              : nothing
          }
          <small class="silence" role="status">${this.#silence.silent ? strings.stillWaiting : nothing}</small>
          ${view.followUps && html`<div class="follow-ups">${this.#suggestions(view.followUps)}</div>`}
          ${view.status === 'interrupted' || view.queue.length ? extra(this, html`<agent-chat-pending .env=${env} .view=${view}></agent-chat-pending>`) : nothing}
        </div>
      </div>
      ${this.#follower.following ? nothing : html`<div class="jump">${iconButton(strings.latest, DOWN, jump)}</div>`}`;
  }

  #welcome({ greeting, suggestions }: Welcome): TemplateResult {
    return html`<div part="greeting">
      <slot name="greeting">
        ${icon(CHAT)}
        <p><bdi>${greeting}</bdi></p>
      </slot>
      ${this.#suggestions(suggestions)}
    </div>`;
  }

  #suggestions(texts: readonly string[]): TemplateResult[] {
    return texts.map((text) => {
      const send = ({ detail: clicks }: MouseEvent): unknown => clicks < 2 && this.fire('send', { text });
      return html`<button part="suggestion" class="button" @click=${send}><bdi>${text}</bdi></button>`;
    });
  }

  /** The visitor means to read what they unfold, so the transcript must not scroll past it. */
  #onClick({ target }: Event): void {
    if ((target as Element).closest('summary')) this.follow(false);
  }

  #firstRowIn(items: readonly Item[]): number {
    return items.findLastIndex(({ key }) => key === this.rows?.[0]?.key);
  }

  #showLater(): boolean {
    if (!this.#laterCount) return false;
    // In the next frame, since changing sizes while the browser reports them raises an error on the page.
    requestAnimationFrame(() => {
      this.#laterCount = Math.max(0, this.#laterCount - PAGE);
      this.requestUpdate();
    });
    return true;
  }

  async #showEarlier(): Promise<void> {
    const { agent } = this.env;
    const allShown = this.#firstRowIn(this.view.items) <= 0;
    if (this.#addingRows || (allShown && !this.view.hasEarlier)) return;
    this.#addingRows = true;
    const [{ prependRows }] = await Promise.all([loadExtras(this), allShown && this.attempt(agent.loadEarlier())]);
    await prependRows(this.#follower.scroller, () => {
      // The panel may not have passed the earlier items down yet.
      const { items } = (this.view = agent.view);
      const first = this.#firstRowIn(items);
      if (first >= 0) this.rows = items.slice(Math.max(0, first - PAGE));
    });
    this.#addingRows = false;
  }
}

/** A run is under way, and neither streaming words nor a busy tool card show it. */
function awaitsModel({ status, items }: View): boolean {
  const last = items.at(-1);
  if (status !== 'running') return false;
  if (last?.type !== 'turn') return true;
  return !(last.streaming && (last.text || last.retryAt)) && last.calls.every((call) => call.result || call.error);
}

customElements.define('agent-chat-transcript', Transcript);
