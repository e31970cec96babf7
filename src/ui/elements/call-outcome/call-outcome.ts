import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { CallView } from '../../../agent/view/view.ts';
import { button } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { callOutcomeStyles } from './call-outcome.styles.ts';
import { failureWords } from './failure-words.ts';

/** The calls that this page is undoing. Any other undo that has started is another tab's, or was cut short. */
const undoing = new Set<string>();

/** The foot of a tool card: why the call failed, and its Undo. */
class CallOutcome extends ExtraElement {
  static override styles = callOutcomeStyles;
  static override properties: PropertyDeclarations = { call: {} };

  declare call: CallView;

  protected override render(): TemplateResult {
    const { error, uncertain } = this.call;
    const words = failureWords(this.call);
    const outcome = words && this.#line(this.strings[words], uncertain ? 'uncertain' : error?.code);
    return html`${outcome} ${this.#undoState()}`;
  }

  #undoState(): unknown {
    const { id, undo } = this.call;
    const { strings } = this;
    const offer = html`<div class="inset call-undo">${button(strings.undo, () => this.#undo())}</div>`;
    switch (undo?.state) {
      case 'available':
        return offer;
      case 'refused':
        return html`${this.#line(html`${strings.undoRefused} <bdi>${undo.message}</bdi>`)}${offer}`;
      case 'started':
        return undoing.has(id) ? this.#line(strings.undoing) : this.#line(strings.undoUnknown, 'uncertain');
      case 'done':
        return this.#line(strings.undone);
      default:
        return nothing;
    }
  }

  async #undo(): Promise<void> {
    const { id } = this.call;
    if (undoing.has(id)) return;
    undoing.add(id);
    await this.attempt(this.env.agent.undo(id));
    undoing.delete(id);
  }

  #line(content: unknown, className = ''): TemplateResult {
    return html`<p class="inset call-outcome ${className}">${content}</p>`;
  }
}

customElements.define('agent-chat-call-outcome', CallOutcome);
