import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { CallView } from '../../../agent/view/view.ts';
import { DOWN } from '../../base/launcher-icons.ts';
import { ALERT, CHECK, icon } from '../../kit/buttons.ts';
import { PanelElement } from '../../kit/panel-element.ts';
import { questionKey } from '../../kit/question-key.ts';
import { titleOf } from '../../kit/titles.ts';
import { extra } from '../load-extras.ts';
import { callCardStyles } from './call-card.styles.ts';

const SPINNER = 'M12 4a8 8 0 1 0 8 8';

/** One call of a tool, from its streaming arguments to its result. While it waits for the visitor, an approval card. */
class CallCard extends PanelElement {
  static override styles = callCardStyles;
  static override properties: PropertyDeclarations = { call: {}, unfolded: { state: true } };

  declare call: CallView;
  declare private unfolded?: boolean;

  /** What the tool's `render` returned. It is asked once for each state of the call, so that its DOM keeps the focus. */
  #body: unknown;

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('call')) this.#body = undefined;
    try {
      this.#body ??= this.env.agent.tool(this.call.name)?.render?.(this.call);
    } catch (error) {
      // Arguments are not yet JSON while they stream, which many a tool forgets.
      if (this.call.status !== 'streaming') console.error(error);
    }
  }

  protected override render(): unknown {
    const { call, env } = this;
    if (call.status === 'approval') {
      const card = html`<agent-chat-approval-card
        .env=${env}
        .call=${call}
        .preview=${this.#body}
      ></agent-chat-approval-card>`;
      return keyed(questionKey(call), extra(this, card));
    }
    const details = html`<agent-chat-call-details class="inset" .env=${env} .call=${call}></agent-chat-call-details>`;
    const outcome = html`<agent-chat-call-outcome .env=${env} .call=${call}></agent-chat-call-outcome>`;
    const toggle = (event: Event): unknown => (this.unfolded = (event.target as HTMLDetailsElement).open);
    return html`<div part="call" class="card ${call.status}">
      <details .open=${!!this.unfolded} @toggle=${toggle}>
        ${this.#summary()} ${this.unfolded ? extra(this, details) : nothing}
      </details>
      ${this.#body == null ? nothing : html`<div class="inset">${this.#body}</div>`}
      ${call.error || call.uncertain || call.undo ? extra(this, outcome) : nothing}
    </div>`;
  }

  #summary(): TemplateResult {
    const { status, error, summary, name, durationMs } = this.call;
    const { agent, strings, language } = this.env;
    const done = status === 'done';
    return html`<summary>
      ${error ? icon(ALERT) : done ? icon(CHECK) : icon(SPINNER, 'spinner')}
      <bdi>${summary ?? titleOf(agent, name)}</bdi>
      <span class="unseen">${done ? strings.done : error ? nothing : strings.working}</span>
      <small>${durationMs === undefined ? nothing : seconds(durationMs, language)}</small>
      ${icon(DOWN, 'chevron')}
    </summary>`;
  }
}

const formats: Record<string, Intl.NumberFormat> = {};

function seconds(ms: number, language: string): string {
  const value = Math.ceil(ms / 100 || 1) / 10;
  // A page's first use of Intl takes as long as several steps of a run.
  if (language === 'en') return `${value}s`;
  formats[language] ??= new Intl.NumberFormat(language, { style: 'unit', unit: 'second', unitDisplay: 'narrow' });
  return formats[language].format(value);
}

customElements.define('agent-chat-call-card', CallCard);
