import { css, html, nothing, type TemplateResult } from 'lit';
import type { RunError } from '../../../agent/journal/entries.ts';
import type { StorageProblem } from '../../../agent/store.ts';
import type { StopItem, TurnItem } from '../../../agent/view/view.ts';
import { DOWN } from '../../base/launcher-icons.ts';
import { button, icon, notice } from '../../kit/buttons.ts';
import type { Feature } from '../load-extras.ts';
import type { Translation } from '../../strings/en-features.ts';
import { WordedFeature } from '../../kit/form.styles.ts';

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

const STORAGE_PROBLEMS: Record<StorageProblem, keyof Translation> = {
  full: 'storageFull',
  unavailable: 'storageUnavailable',
  blocked: 'storageOutdated',
  newer_version: 'storageOutdated',
};

/** Whatever a run shows besides messages and calls. */
export default class RunStates extends WordedFeature implements Feature {
  readonly styles = [styles];

  stop({ status, error }: StopItem, resume: () => unknown): TemplateResult {
    const { strings } = this;
    if (status !== 'error') return notice(strings[status], button(strings.continue, resume, 'resume'));
    const message = strings[(error && ERRORS[error.code]) ?? 'errorOther'];
    return html`${notice(message, button(strings.retry, resume, 'resume'), 'error')}
    ${error?.message ? folded(strings.details, error.message) : nothing}`;
  }

  reasoning({ reasoning }: TurnItem): TemplateResult {
    return folded(this.strings.reasoning, reasoning.trim());
  }

  turnNote({ retryAt, cutOff }: TurnItem): TemplateResult {
    return notice(this.strings[retryAt ? 'retrying' : cutOff === 'length' ? 'cutOffLength' : 'cutOffFilter']);
  }

  /** What follows the last item. */
  tail(): TemplateResult {
    const { panel, strings } = this;
    const resume = (): unknown => panel.attempt(panel.agent.resume());
    return html`<div class="row">
      ${panel.view.status === 'interrupted' ? notice(strings.interrupted, button(strings.continue, resume)) : nothing}
      ${panel.view.queue.map(({ text, attachments = [] }) => {
        const words = text || attachments.map(({ name }) => name).join(', ');
        return html`<div class="user queued">
          <div class="bubble" dir="auto" .textContent=${words}></div>
          <small>${strings.queued}</small>
        </div>`;
      })}
    </div>`;
  }

  storageProblem(problem: StorageProblem): TemplateResult {
    return notice(this.strings[STORAGE_PROBLEMS[problem]]);
  }
}

function folded(label: string, text: string): TemplateResult {
  return html`<details class="folded">
    <summary>${label}${icon(DOWN, 'chevron')}</summary>
    <p dir="auto" .textContent=${text}></p>
  </details>`;
}

const styles = css`
  .folded {
    font-size: 0.87em;
    color: var(--_muted);
  }
  .folded summary {
    gap: 0.2em;
    width: fit-content;
    padding: 0.35em 0.2em;
    border-radius: 4px;
  }
  .folded p {
    margin-inline-start: 0.3em;
    padding-inline-start: 0.8em;
    border-inline-start: 2px solid var(--_border);
    white-space: pre-wrap;
  }
  .queued > small {
    grid-column: 1;
    margin: 0.8em;
    white-space: nowrap;
  }
  .queued .bubble {
    border: 1px dashed var(--_muted);
    color: var(--_text);
    background: none;
  }
`;
