import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Message } from '../../../agent/journal/entries.ts';
import type { Item, View } from '../../../agent/view/view.ts';
import { CHAT, DOWN } from '../../base/launcher-icons.ts';
import { button, icon, iconButton, notice } from '../../kit/buttons.ts';
import { PanelElement } from '../../kit/panel-element.ts';
import { rowStyles } from '../row/row.styles.ts';
import '../row/row.ts';
import { ScrollFollower } from './scroll-follower.ts';
import { prependRows } from './scrollback.ts';
import { transcriptStyles } from './transcript.styles.ts';

/** Rows are added this many at a time, from the end. */
const PAGE = 16;

/** What an empty thread shows. */
export interface Welcome {
  greeting: string;
  suggestions: readonly string[];
}

/** The scrolling conversation. It has rows for the items near the end, and adds more as the visitor scrolls up. */
export class Transcript extends PanelElement {
  static override styles = [rowStyles, transcriptStyles];
  static override properties: PropertyDeclarations = { view: {}, welcome: {}, sending: {}, rows: { state: true } };

  declare view: View;
  declare welcome?: Welcome;
  /** A message that was sent while the thread was loading, and is not yet among its items. */
  declare sending?: string;
  /** The last of the view's items. */
  declare private rows?: readonly Item[];

  #follower = new ScrollFollower(this, () => void this.#showEarlier());
  #addingRows = false;

  /** Whether to keep the end in view. */
  follow(following: boolean): void {
    this.#follower.following = following;
  }

  /** How the last row begins: its notice, or the first section of its text, which is a few pages at most. */
  get lastWords(): string | undefined {
    const row = this.querySelector('agent-chat-row:last-child');
    return (row?.querySelector<HTMLElement>('.outcome span') ?? row?.querySelector<HTMLElement>('.markdown > *'))
      ?.innerText;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { items, threadId } = this.view;
    if (!changed.has('view')) return;
    if (this.hasUpdated && changed.get('view')!.threadId !== threadId) this.follow(true);
    const first = this.#firstRowIn(items);
    const overgrown = this.#follower.following && items.length - first > 4 * PAGE;
    this.rows = items.slice(first < 0 || overgrown ? -PAGE : first);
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
              (item) => html`<agent-chat-row class="row" .env=${env} .item=${item}></agent-chat-row>`,
            )}
          </div>
          ${sending && html`<div class="row"><div class="user">${bubble(sending)}</div></div>`}
          ${
            sending || awaitsModel(view)
              ? html`<div class="working" role="img" aria-label=${strings.working}><i></i><i></i><i></i></div>`
              : nothing
          }
          ${view.status === 'interrupted' || view.queue.length ? this.#tail() : nothing}
        </div>
      </div>
      ${this.#follower.following ? nothing : html`<div class="jump">${iconButton(strings.latest, DOWN, jump)}</div>`}`;
  }

  #welcome({ greeting, suggestions }: Welcome): TemplateResult {
    const suggest = (text: string): TemplateResult => {
      const send = ({ detail: clicks }: MouseEvent): unknown => clicks < 2 && this.fire('send', { text });
      return html`<button part="suggestion" class="button" @click=${send}>${text}</button>`;
    };
    return html`<div part="greeting">
      <slot name="greeting">
        ${icon(CHAT)}
        <p>${greeting}</p>
      </slot>
      ${suggestions.map(suggest)}
    </div>`;
  }

  /** What follows the last item: the offer to continue an interrupted run, and messages that wait their turn. */
  #tail(): TemplateResult {
    const { agent, strings } = this.env;
    const resume = button(strings.continue, () => this.attempt(agent.resume()));
    const queued = ({ text, attachments = [] }: Message): TemplateResult =>
      html`<div class="user queued">
        ${bubble(text || attachments.map(({ name }) => name).join(', '))}<small>${strings.queued}</small>
      </div>`;
    return html`<div class="row">
      ${this.view.status === 'interrupted' ? notice(strings.interrupted, resume) : nothing}
      ${this.view.queue.map(queued)}
    </div>`;
  }

  /** The visitor means to read what they unfold, so the transcript must not scroll past it. */
  #onClick({ target }: Event): void {
    if ((target as Element).closest('summary')) this.follow(false);
  }

  #firstRowIn(items: readonly Item[]): number {
    return items.findLastIndex(({ key }) => key === this.rows?.[0]?.key);
  }

  async #showEarlier(): Promise<void> {
    const { agent } = this.env;
    const allShown = this.rows!.length === this.view.items.length;
    if (this.#addingRows || (allShown && !this.view.hasEarlier)) return;
    this.#addingRows = true;
    if (allShown) await this.attempt(agent.loadEarlier());
    await prependRows(this.#follower.scroller, () => {
      const { items } = agent.view;
      const first = this.#firstRowIn(items);
      if (first >= 0) this.rows = items.slice(Math.max(0, first - PAGE));
    });
    this.#addingRows = false;
  }
}

function bubble(text: string): TemplateResult {
  return html`<div class="bubble" dir="auto" .textContent=${text}></div>`;
}

/** A run is under way, and neither streaming words nor a busy tool card show it. */
function awaitsModel({ status, items }: View): boolean {
  const last = items.at(-1);
  if (status !== 'running') return false;
  if (last?.type !== 'turn') return true;
  return !(last.streaming && (last.text || last.retryAt)) && last.calls.every((call) => call.result || call.error);
}

customElements.define('agent-chat-transcript', Transcript);
