import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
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

/** One call of a tool, from its streaming arguments to its result. While it waits for the visitor, an approval or a question. */
class CallCard extends PanelElement {
  static override styles = callCardStyles;
  static override properties: PropertyDeclarations = { call: {}, unfolded: { state: true } };

  declare call: CallView;
  declare private unfolded?: boolean;

  protected override render(): unknown {
    const { call, env } = this;
    const draw = env.agent.tool(call.name)?.render ?? env.renderers?.[call.name];
    const body =
      draw &&
      extra(this, html`<agent-chat-custom-card .env=${env} .call=${call} .draw=${draw}></agent-chat-custom-card>`);
    if (call.status === 'question') {
      return extra(
        this,
        html`<agent-chat-question-card .env=${env} .call=${call} .body=${body}></agent-chat-question-card>`,
      );
    }
    if (call.status === 'approval') {
      const card = html`<agent-chat-approval-card
        .env=${env}
        .call=${call}
        .preview=${body}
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
      ${body} ${call.error || call.uncertain || call.undo ? extra(this, outcome) : nothing}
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
