import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { RunError } from '../../../agent/journal/entries.ts';
import type { StopItem, TurnItem } from '../../../agent/view/view.ts';
import { button, folded, notice } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import type { Translation } from '../../strings/en.ts';
import { fillIn } from '../../strings/placeholders.ts';

const ERRORS: Partial<Record<RunError['code'], keyof Translation>> = {
  incomplete: 'errorIncomplete',
  stalled: 'errorStalled',
  unauthorized: 'errorUnauthorized',
  forbidden: 'errorSetup',
  misconfigured: 'errorSetup',
  rate_limited: 'errorBusy',
  unavailable: 'errorBusy',
  budget_exhausted: 'errorBudget',
  too_large: 'errorTooLarge',
  context_overflow: 'errorTooLarge',
};

/** The wording of those that say when to come back. */
const TIMED: Partial<Record<keyof Translation, keyof Translation>> = {
  errorBusy: 'errorBusyUntil',
  errorBudget: 'errorBudgetUntil',
};

/** A shorter wait is "a moment". */
const MOMENT_MS = 20_000;
const MINUTE_MS = 60_000;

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
    if (item.type === 'turn') {
      return item.cutOff === 'length'
        ? notice(strings.cutOffLength, this.#resume(strings.continue))
        : notice(strings.cutOffFilter);
    }
    const { status, error } = item;
    if (status !== 'error') return notice(strings[status], this.#resume(strings.continue));
    return html`${notice(this.#explain(error), this.#resume(strings.retry), 'error')}
    ${error?.message ? folded(strings.details, error.message) : nothing}`;
  }

  #explain(error: RunError | undefined): string {
    const key = (error && ERRORS[error.code]) ?? 'errorOther';
    const timed = TIMED[key];
    if (!timed || !error?.retryAt || error.retryAt < Date.now() + MOMENT_MS) return this.strings[key];
    const when = new Date(Math.ceil(error.retryAt / MINUTE_MS) * MINUTE_MS);
    const dateStyle = when.toDateString() === new Date().toDateString() ? undefined : 'medium';
    return fillIn(this.strings[timed], {
      time: when.toLocaleString(this.env.language, { dateStyle, timeStyle: 'short' }),
    });
  }

  #resume(label: string): TemplateResult {
    return button(label, () => this.attempt(this.env.agent.resume()), 'resume');
  }
}

customElements.define('agent-chat-run-notice', RunNotice);
