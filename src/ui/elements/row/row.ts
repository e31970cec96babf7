import { html, nothing, render, type TemplateResult } from 'lit';
import type { Item, StopItem, TurnItem, UserItem } from '../../../agent/view/view.ts';
import { emit } from '../../base/public-events.ts';
import { callCard } from '../call-card/call-card.ts';
import { button, CHECK, iconButton, notice, PENCIL } from '../../kit/buttons.ts';
import { features } from '../load-extras.ts';
import type { Panel } from '../../panel/panel.ts';

const COPY = 'M9 9h11v11H9zM5 15H4V4h11v1';
const AGAIN = 'M20 4v5h-5m5 0a8.5 8.5 0 1 0 0 6';
const THUMB = 'M8 11v9H4v-9h4l4-7c3 0 2 4 1.5 6H20l-2 10H8';
const COPIED_MS = 1500;

/** One item of the transcript. It renders only when that item, or something of its own, changes. */
export class Row {
  readonly element = document.createElement('div');
  readonly panel: Panel;
  /** The calls whose details the visitor has unfolded. */
  readonly unfolded = new Set<string>();
  item: Item;
  editing = false;

  #copied = false;
  #rating: 'up' | 'down' | null = null;

  constructor(panel: Panel, item: Item) {
    this.panel = panel;
    this.item = item;
    this.element.className = 'row';
  }

  render(item = this.item): void {
    this.item = item;
    const body = item.type === 'user' ? this.#user(item) : item.type === 'turn' ? this.#turn(item) : this.#stop(item);
    render(body, this.element);
  }

  #user(item: UserItem): unknown {
    const { strings, onDemand } = this.panel;
    const editor = this.editing && onDemand.get(features.revisions)?.editor(this, item);
    if (editor) return editor;
    const edit = (): void => {
      this.editing = true;
      this.render();
    };
    return html`<div class="user">
      <span class="unseen">${strings.you}</span>
      ${item.attachments?.length ? onDemand.get(features.attachments)?.list(item.attachments) : nothing}
      <div part="message user-message" class="bubble" dir="auto" .textContent=${item.text}></div>
      ${this.#actions(html`${iconButton(strings.edit, PENCIL, edit, { class: 'when-idle' })}${this.#copy(item.text)}`)}
    </div>`;
  }

  #turn(item: TurnItem): TemplateResult {
    const { panel } = this;
    const regenerate = (): unknown => panel.attempt(panel.agent.regenerate(item.entryId!));
    const isAnswer = item.entryId !== undefined && !item.calls.length;
    return html`${item.reasoning && panel.onDemand.get(features.runStates)?.reasoning(item)} ${this.#text(item.text)}
    ${item.calls.map((call) => callCard(this, call))}
    ${(item.cutOff || item.retryAt) && panel.onDemand.get(features.runStates)?.turnNote(item)}
    ${this.#actions(
      isAnswer &&
        html`${this.#copy(item.text)} ${this.#rate(item, 'up')} ${this.#rate(item, 'down')}
        ${iconButton(panel.strings.regenerate, AGAIN, regenerate, { class: 'when-idle' })}`,
    )}`;
  }

  #stop(item: StopItem): TemplateResult {
    const { panel } = this;
    const code = item.error?.code;
    const resume = (): unknown => panel.attempt(panel.agent.resume());
    // Without a network nothing more can be fetched, so this one notice is always at hand.
    const note =
      code === 'network' || code === 'incomplete'
        ? notice(panel.strings.errorNetwork, button(panel.strings.retry, resume, 'resume'), 'error')
        : panel.onDemand.get(features.runStates)?.stop(item, resume);
    return html`${this.#text(item.partialText)}
      <div class="outcome">${note}</div>
      ${this.#actions(false)}`;
  }

  #text(text?: string): unknown {
    return text && this.panel.onDemand.get(features.markdown)?.render(this, text);
  }

  #actions(buttons: TemplateResult | false): unknown {
    const { branches } = this.item;
    if (!buttons && !branches) return nothing;
    return html`<div part="actions">
      ${branches && this.panel.onDemand.get(features.revisions)?.branches(branches)} ${buttons || nothing}
    </div>`;
  }

  #copy(text: string): unknown {
    const { strings, link } = this.panel;
    const show = (copied: boolean): void => {
      this.#copied = copied;
      link.announce(copied ? strings.copied : '');
      this.render();
    };
    const copy = async (): Promise<void> => {
      await navigator.clipboard.writeText(text);
      show(true);
      setTimeout(show, COPIED_MS, false);
    };
    // Plain-HTTP pages have no clipboard.
    if (!navigator.clipboard) return nothing;
    return iconButton(strings.copy, this.#copied ? CHECK : COPY, () => this.panel.attempt(copy()));
  }

  #rate({ entryId, text }: TurnItem, rating: 'up' | 'down'): TemplateResult {
    const { host, strings, view } = this.panel;
    const pressed = this.#rating === rating;
    const rate = (): void => {
      this.#rating = pressed ? null : rating;
      this.render();
      emit(host, 'feedback', { threadId: view.threadId, entryId: entryId!, text, rating: this.#rating });
    };
    return iconButton(rating === 'up' ? strings.helpful : strings.unhelpful, THUMB, rate, { class: rating, pressed });
  }
}
