import { html, nothing, type TemplateResult } from 'lit';
import type { CallView } from '../../../agent/view/view.ts';
import { isComposing } from '../../base/enter-key.ts';
import { button, icon, notice, SHIELD } from '../../kit/buttons.ts';
import type { Row } from '../row/row.ts';
import { allStrings } from '../../strings/en-features.ts';
import { ArgumentForm } from '../argument-form/argument-form.ts';
import { hasHidden, readable, reveal } from '../../kit/readable-values.ts';

/** Shared by all cards, so that a click meant for one does not land on the next. */
interface Pace {
  readonly settling: boolean;
  answered(): void;
}

/** One question to the visitor, and their answer as far as they have made it. */
export class ApprovalCard {
  readonly call: CallView;
  #row: Row;
  #pace: Pace;
  #form?: ArgumentForm;
  #explaining = false;
  #answering = false;
  #fault?: string;

  constructor(row: Row, call: CallView, pace: Pace) {
    this.#row = row;
    this.#pace = pace;
    this.call = call;
  }

  render(preview: unknown): TemplateResult {
    const { call } = this;
    const { panel } = this.#row;
    const { reason, description, parameters, canRemember } = call.approval!;
    const strings = allStrings(panel.strings);
    const title = panel.titleOf(call);
    // A ref means nothing to a visitor. The summary names its element, which is marked on the page.
    const shown = call.summary && panel.agent.tool(call.name)?.highlight ? withoutRefs(call.arguments) : call.arguments;
    const hasArguments = Object.keys(JSON.parse(shown)).length > 0;
    const hidden = hasHidden(call.arguments);
    // A description is written for the model. It is shown only for want of anything written for people.
    const caption = (!this.#form && call.summary) || (panel.agent.tool(call.name)?.title ? '' : description);
    const emphasis = reason === 'destructive' ? 'danger' : 'primary';
    const editable = hasArguments || Object.keys(parameters.properties ?? {}).length > 0;
    const edit = (): void => {
      const rerender = (): void => this.#renderAndFocus('.fields .field, .fields .button');
      this.#form = this.#form ? undefined : new ArgumentForm(call.arguments, parameters, strings, rerender);
      this.#fault = undefined;
      rerender();
    };
    const explain = (): void => {
      this.#explaining = true;
      this.#renderAndFocus('[name=reason]');
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || isComposing(event) || !this.#form) return;
      event.preventDefault();
      edit();
    };
    // The buttons submit nothing, so that Enter in a field never approves.
    return html`<form
      part="approval"
      class="card approval"
      id=${call.id}
      role="group"
      aria-label="${strings.approvalNeeded}: ${title}"
      @keydown=${onKey}
      @submit=${(event: Event) => event.preventDefault()}
    >
      <div>
        <small class="approval-label">${icon(SHIELD)}${strings.approvalNeeded}</small>
        <h3><bdi>${title}</bdi></h3>
        <p class=${caption === call.summary ? '' : 'muted'} ?hidden=${!caption}>
          <bdi class="value">${reveal(caption)}</bdi>
        </p>
      </div>
      ${this.#form?.template ?? preview ?? nothing}
      ${
        // A field cannot show hidden characters, so the values stay beside the form if they hold any.
        hasArguments && (hidden || !this.#form)
          ? html`<div class="values">${readable(shown, strings, parameters)}</div>`
          : nothing
      }
      ${hidden ? notice(strings.hiddenCharacters) : nothing}
      ${reason === 'destructive' ? notice(strings.destructive, nothing, 'error') : nothing}
      ${reason === 'outcome_unknown' ? notice(strings.mayRepeat, nothing, 'error') : nothing}
      ${this.#fault ? html`<div role="alert">${notice(this.#fault, nothing, 'error')}</div>` : nothing}
      ${
        this.#explaining
          ? html`<label><small>${strings.denyReason}</small><input class="field" name="reason" dir="auto" /></label>`
          : nothing
      }
      ${
        canRemember
          ? html`<label class="check"><input type="checkbox" name="always" />${strings.alwaysAllow}</label>`
          : nothing
      }
      <div class="buttons answers">
        ${button(strings.deny, (event) => this.#answer(event, false))}
        ${button(strings.approve, (event) => this.#answer(event, true), emphasis, this.#pace.settling)}
      </div>
      <div class="buttons extras">
        ${editable ? button(this.#form ? strings.cancel : strings.edit, edit, 'quiet') : nothing}
        ${this.#explaining ? nothing : button(strings.addReason, explain, 'quiet')}
      </div>
    </form>`;
  }

  #renderAndFocus(selector: string): void {
    this.#row.panel.transcript.hold();
    this.#row.render();
    this.#row.panel.root.getElementById(this.call.id)?.querySelector<HTMLElement>(selector)?.focus();
  }

  async #answer(event: MouseEvent, approved: boolean): Promise<void> {
    const form = (event.currentTarget as HTMLButtonElement).form!;
    const mayBeUnread = event.detail > 1 || (approved && event.isTrusted && this.#pace.settling);
    if (mayBeUnread || this.#answering || (approved && !form.reportValidity())) return;
    const { agent } = this.#row.panel;
    const entered = new FormData(form);
    this.#answering = true;
    try {
      if (approved) await agent.approve(this.call.id, { args: this.#form?.args, always: entered.has('always') });
      else await agent.deny(this.call.id, (entered.get('reason') as string | null)?.trim() || undefined);
      this.#pace.answered();
      this.#row.panel.transcript.follow();
    } catch (error) {
      this.#fault = (error as Error).message;
      this.#row.render();
    }
    this.#answering = false;
  }
}

function withoutRefs(json: string): string {
  return JSON.stringify(JSON.parse(json), (key, value: unknown) =>
    key === 'ref' && /^e\d+$/.test(String(value)) ? undefined : value,
  );
}
