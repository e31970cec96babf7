import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { CallView } from '../../../agent/view/view.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { valueStyles } from '../../kit/readable-values.styles.ts';
import { readable } from '../../kit/readable-values.ts';

/** What a tool card shows when it is unfolded: the call's arguments and its result. */
class CallDetails extends ExtraElement {
  static override styles = [
    valueStyles,
    css`
      agent-chat-call-details {
        display: grid;
        gap: 0.3em;
      }
      agent-chat-call-details .values {
        max-height: 16em;
        overflow: auto;
      }
    `,
  ];
  static override properties: PropertyDeclarations = { call: {} };

  declare call: CallView;

  protected override render(): TemplateResult {
    const { call } = this;
    const { input, result } = this.strings;
    return html`${this.#section(input, call.arguments)} ${this.#section(result, call.error?.message ?? call.result)}`;
  }

  #section(label: string, text?: string): unknown {
    if (text === undefined) return nothing;
    return html`<small>${label}</small>
      <div class="values" role="group" aria-label=${label} tabindex="0">${readable(text, this.strings)}</div>`;
  }
}

customElements.define('agent-chat-call-details', CallDetails);
