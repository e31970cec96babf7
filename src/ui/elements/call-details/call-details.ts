import { css, html, nothing, type TemplateResult } from 'lit';
import type { ErrorCode } from '../../../agent/tools/tool.ts';
import type { CallView } from '../../../agent/view/view.ts';
import { button } from '../../kit/buttons.ts';
import type { Feature } from '../load-extras.ts';
import type { Translation } from '../../strings/en-features.ts';
import { WordedFeature } from '../../kit/form.styles.ts';
import { readable, valueStyles } from '../../kit/readable-values.ts';

/** A result's own message is written for the model. The visitor gets these, and finds that one under Details. */
const ERRORS: Record<ErrorCode, keyof Translation> = {
  unknown_tool: 'callInvalid',
  invalid_arguments: 'callInvalid',
  forbidden: 'callForbidden',
  declined: 'callDeclined',
  failed: 'callFailed',
  timeout: 'callTimeout',
  repeated: 'callRepeated',
  stopped: 'stopped',
  outcome_unknown: 'callUnknown',
};

const UNDO_STATES = { started: 'undoing', done: 'undone', refused: 'undoRefused' } as const;

/** The parts of a tool card that most calls never show. */
export default class CallDetails extends WordedFeature implements Feature {
  readonly styles = [valueStyles, styles];

  details(call: CallView): TemplateResult {
    const { strings } = this;
    const section = (label: string, text?: string): unknown =>
      text === undefined
        ? nothing
        : html`<small>${label}</small>
            <div class="values" role="group" aria-label=${label} tabindex="0">${readable(text, strings)}</div>`;
    return html`<div class="inset call-details">
      ${section(strings.input, call.arguments)} ${section(strings.result, call.error?.message ?? call.result)}
    </div>`;
  }

  outcome({ id, error, undo }: CallView): TemplateResult {
    const { panel, strings } = this;
    const line = (words: string, detail?: string): TemplateResult =>
      html`<p class="inset call-outcome ${error?.code}">${words} <bdi>${detail}</bdi></p>`;
    const undoing =
      undo?.state === 'available'
        ? html`<div class="inset call-undo">${button(strings.undo, () => panel.attempt(panel.agent.undo(id)))}</div>`
        : undo && line(strings[UNDO_STATES[undo.state]], undo.message);
    return html`${error && line(strings[ERRORS[error.code]])}${undoing}`;
  }
}

const styles = css`
  .call-details {
    display: grid;
    gap: 0.3em;
  }
  .call-details .values {
    max-height: 16em;
    overflow: auto;
  }
  .busy .call-undo {
    display: none;
  }
  .call-undo,
  .call-outcome {
    margin-top: -0.2em;
    padding-inline-start: 2.6em;
    color: var(--_muted);
  }
  .call-outcome.outcome_unknown,
  .card.error:not(:has(.declined, .stopped)) summary > :first-child {
    color: var(--_danger);
  }
`;
