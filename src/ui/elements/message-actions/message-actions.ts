import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Rating } from '../../../agent/journal/entries.ts';
import type { Item, TurnItem } from '../../../agent/view/view.ts';
import { emit } from '../../base/public-events.ts';
import { CHECK, iconButton, PENCIL } from '../../kit/buttons.ts';
import { PanelElement } from '../../kit/panel-element.ts';
import { extra } from '../load-extras.ts';
import { messageActionsStyles } from './message-actions.styles.ts';

const COPY = 'M9 9h11v11H9zM5 15H4V4h11v1';
const AGAIN = 'M20 4v5h-5m5 0a8.5 8.5 0 1 0 0 6';
const THUMB = 'M8 11v9H4v-9h4l4-7c3 0 2 4 1.5 6H20l-2 10H8';
const COPIED_MS = 1500;

/** A stored turn that calls no tool, and so ends its run. */
export function isAnswer(item: Item): item is TurnItem {
  return item.type === 'turn' && item.entryId !== undefined && !item.calls.length;
}

/** The buttons under a message: copy, edit, rate, regenerate, and the way to its other versions. */
class MessageActions extends PanelElement {
  static override styles = messageActionsStyles;
  static override properties: PropertyDeclarations = { item: {}, copied: { state: true } };

  declare item: Item;
  declare private copied?: boolean;

  protected override render(): TemplateResult {
    const { env, item } = this;
    const picker = html`<agent-chat-branch-picker
      class="branches when-idle"
      .env=${env}
      .branches=${item.branches}
    ></agent-chat-branch-picker>`;
    return html`${item.branches && extra(this, picker)}
    ${item.type === 'user' ? this.#messageButtons(item.text) : isAnswer(item) ? this.#answerButtons(item) : nothing}`;
  }

  #messageButtons(text: string): TemplateResult {
    const edit = iconButton(this.env.strings.edit, PENCIL, () => this.fire('editing', true), { class: 'when-idle' });
    return html`${edit}${this.#copyButton(text)}`;
  }

  #answerButtons(turn: TurnItem): TemplateResult {
    const { agent, strings } = this.env;
    const regenerate = (): unknown => this.attempt(agent.regenerate(turn.entryId!));
    return html`${this.#copyButton(turn.text)} ${this.#rateButton(turn, 'up')} ${this.#rateButton(turn, 'down')}
    ${iconButton(strings.regenerate, AGAIN, regenerate, { class: 'when-idle' })}`;
  }

  #copyButton(text: string): unknown {
    // Plain-HTTP pages have no clipboard.
    if (!navigator.clipboard) return nothing;
    const { strings } = this.env;
    const show = (copied: boolean): void => {
      this.copied = copied;
      this.fire('announce', copied ? strings.copied : '');
    };
    const copy = async (): Promise<void> => {
      await navigator.clipboard.writeText(text);
      show(true);
      setTimeout(show, COPIED_MS, false);
    };
    return iconButton(strings.copy, this.copied ? CHECK : COPY, () => this.attempt(copy()));
  }

  #rateButton({ entryId, runId, text, rating: given }: TurnItem, rating: Rating): TemplateResult {
    const { agent, strings } = this.env;
    const pressed = given === rating;
    const rate = (): void => {
      const feedback = {
        threadId: agent.view.threadId,
        runId: runId!,
        entryId: entryId!,
        text,
        rating: pressed ? null : rating,
      };
      void this.attempt(agent.rate(entryId!, feedback.rating ?? undefined));
      emit(this.root.host, 'feedback', feedback);
    };
    return iconButton(rating === 'up' ? strings.helpful : strings.unhelpful, THUMB, rate, { class: rating, pressed });
  }
}

customElements.define('agent-chat-message-actions', MessageActions);
