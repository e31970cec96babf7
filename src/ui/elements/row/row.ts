import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { CallView, Item, StopItem, TurnItem, UserItem } from '../../../agent/view/view.ts';
import { isSiteCall } from '../../../common/site-call.ts';
import { button, folded, notice } from '../../kit/buttons.ts';
import { PanelElement } from '../../kit/panel-element.ts';
import '../call-card/call-card.ts';
import { extra } from '../load-extras.ts';
import { isAnswer } from '../message-actions/message-actions.ts';
import '../reply-text/reply-text.ts';
import { rowStyles } from './row.styles.ts';

/** One item of the transcript. Items are immutable, so a finished row does not render while a later one streams. */
class Row extends PanelElement {
  static override styles = rowStyles;
  static override properties: PropertyDeclarations = { item: {}, editing: { state: true } };

  declare item: Item;
  declare private editing?: boolean;

  constructor() {
    super();
    this.listen('editing', (editing) => (this.editing = editing));
  }

  protected override render(): TemplateResult {
    const { item } = this;
    const body =
      item.type === 'user' ? this.#message(item) : item.type === 'turn' ? this.#turn(item) : this.#stop(item);
    return html`${item.otherBranchCalls?.length ? extra(this, html`<agent-chat-other-branches .env=${this.env} .calls=${item.otherBranchCalls}></agent-chat-other-branches>`) : nothing}${body}`;
  }

  #cards(calls: CallView[]): unknown {
    return calls.map((call) => html`<agent-chat-call-card .env=${this.env} .call=${call}></agent-chat-call-card>`);
  }

  #message(item: UserItem): TemplateResult {
    const { env } = this;
    if (this.editing) {
      return extra(this, html`<agent-chat-message-editor .env=${env} .item=${item}></agent-chat-message-editor>`);
    }
    const files = html`<agent-chat-file-list .env=${env} .attachments=${item.attachments}></agent-chat-file-list>`;
    return html`<div class="user">
      <span class="unseen">${env.strings.you}</span>
      ${item.attachments?.length ? extra(this, files) : nothing}
      <div part="message user-message" class="bubble" dir="auto" .textContent=${item.text}></div>
      ${this.#actions()}
    </div>`;
  }

  #turn(item: TurnItem): TemplateResult {
    const { env } = this;
    return html`${item.reasoning && folded(env.strings.reasoning, item.reasoning.trim())}
    ${this.#text(item.text, item.streaming)} ${this.#cards(item.calls)} ${item.retryAt && notice(env.strings.retrying)}
    ${item.failedCalls && extra(this, html`<agent-chat-failed-calls .env=${env} .calls=${item.failedCalls}></agent-chat-failed-calls>`)}
    ${item.cutOff && this.#notice()} ${isAnswer(item) ? this.#sources() : nothing} ${this.#actions()}`;
  }

  #sources(): unknown {
    const { env, item } = this;
    const usedSite = env.agent.view.items.some((each) => 'calls' in each && each.calls.some(isSiteCall));
    return usedSite
      ? extra(this, html`<agent-chat-source-list .env=${env} .item=${item}></agent-chat-source-list>`)
      : nothing;
  }

  #stop(item: StopItem): TemplateResult {
    const { agent, strings } = this.env;
    const offline = item.error?.code === 'network';
    const retry = button(strings.retry, () => this.attempt(agent.resume()), 'resume');
    // Without a network nothing more can be downloaded, so this one notice is always at hand.
    return html`${this.#text(item.partialText, false)}
      <div class="outcome">${offline ? notice(strings.errorNetwork, retry, 'error') : this.#notice()}</div>
      ${this.#actions()}`;
  }

  #notice(): TemplateResult {
    return extra(this, html`<agent-chat-run-notice .env=${this.env} .item=${this.item}></agent-chat-run-notice>`);
  }

  #text(text: string | undefined, streaming: boolean): unknown {
    if (!text) return nothing;
    return html`<agent-chat-reply-text .env=${this.env} .text=${text} .streaming=${streaming}></agent-chat-reply-text>`;
  }

  #actions(): unknown {
    const { env, item } = this;
    if (item.type !== 'user' && !isAnswer(item) && !item.branches) return nothing;
    return html`<agent-chat-message-actions part="actions" .env=${env} .item=${item}></agent-chat-message-actions>`;
  }
}

customElements.define('agent-chat-row', Row);
