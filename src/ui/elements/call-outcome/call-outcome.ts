import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { ErrorCode } from '../../../agent/tools/tool.ts';
import type { CallView } from '../../../agent/view/view.ts';
import { button } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import type { Translation } from '../../strings/en.ts';
import { callOutcomeStyles } from './call-outcome.styles.ts';

/** An error's own message is written for the model. The visitor gets these, and finds that one in the details. */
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

/** The foot of a tool card: why the call failed, and its Undo. */
class CallOutcome extends ExtraElement {
  static override styles = callOutcomeStyles;
  static override properties: PropertyDeclarations = { call: {} };

  declare call: CallView;

  protected override render(): TemplateResult {
    const { error } = this.call;
    return html`${error && this.#line(this.strings[ERRORS[error.code]])} ${this.#undo()}`;
  }

  #undo(): unknown {
    const { id, undo } = this.call;
    const { agent } = this.env;
    const { strings } = this;
    if (!undo) return nothing;
    if (undo.state !== 'available') return this.#line(strings[UNDO_STATES[undo.state]], undo.message);
    return html`<div class="inset call-undo">${button(strings.undo, () => this.attempt(agent.undo(id)))}</div>`;
  }

  #line(words: string, detail?: string): TemplateResult {
    return html`<p class="inset call-outcome ${this.call.error?.code}">${words} <bdi>${detail}</bdi></p>`;
  }
}

customElements.define('agent-chat-call-outcome', CallOutcome);
