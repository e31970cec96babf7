import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { RunError } from '../../../agent/journal/entries.ts';
import type { StopItem, TurnItem } from '../../../agent/view/view.ts';
import { button, folded, notice } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import type { Translation } from '../../strings/en.ts';

const ERRORS: Partial<Record<RunError['code'], keyof Translation>> = {
  unauthorized: 'errorUnauthorized',
  forbidden: 'errorSetup',
  misconfigured: 'errorSetup',
  rate_limited: 'errorBusy',
  unavailable: 'errorBusy',
  budget_exhausted: 'errorBudget',
  too_large: 'errorTooLarge',
  context_overflow: 'errorTooLarge',
};

/** Says why a run ended without a whole answer, and offers to take it up again. */
class RunNotice extends ExtraElement {
  static override styles = css`
    agent-chat-run-notice {
      display: block;
    }
  `;
  static override properties: PropertyDeclarations = { item: {} };

  declare item: StopItem | TurnItem;

  protected override render(): TemplateResult {
    const { item, strings } = this;
    if (item.type === 'turn') return notice(item.cutOff === 'length' ? strings.cutOffLength : strings.cutOffFilter);
    const { status, error } = item;
    if (status !== 'error') return notice(strings[status], this.#resume(strings.continue));
    return html`${notice(strings[(error && ERRORS[error.code]) ?? 'errorOther'], this.#resume(strings.retry), 'error')}
    ${error?.message ? folded(strings.details, error.message) : nothing}`;
  }

  #resume(label: string): TemplateResult {
    return button(label, () => this.attempt(this.env.agent.resume()), 'resume');
  }
}

customElements.define('agent-chat-run-notice', RunNotice);
