import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { CallView } from '../../../agent/view/view.ts';
import { parseExactJson } from '../../../common/exact-json.ts';
import { isComposing } from '../../base/enter-key.ts';
import { button, icon, notice, SHIELD } from '../../kit/buttons.ts';
import { formStyles } from '../../kit/form.styles.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { valueStyles } from '../../kit/readable-values.styles.ts';
import { hasHidden, readable, reveal } from '../../kit/readable-values.ts';
import { titleOf } from '../../kit/titles.ts';
import '../argument-form/argument-form.ts';
import { AnswerPause } from './answer-pause.ts';
import { approvalCardStyles } from './approval-card.styles.ts';

/** A call that waits for the visitor, and their answer as far as they have made it. */
class ApprovalCard extends ExtraElement {
  static override styles = [formStyles, valueStyles, approvalCardStyles];
  static override properties: PropertyDeclarations = {
    call: {},
    preview: {},
    editing: { state: true },
    explaining: { state: true },
    fault: { state: true },
  };

  declare call: CallView;
  /** What the tool's `render` returned. */
  declare preview: unknown;
  declare private editing?: boolean;
  declare private explaining?: boolean;
  declare private fault?: string;

  #pause = new AnswerPause(this);
  #answering = false;

  protected override render(): TemplateResult {
    const { call, env, strings } = this;
    const { reason, parameters, canRemember } = call.approval!;
    const title = titleOf(env.agent, call.name);
    // The buttons submit nothing, so that Enter in a field never approves.
    return html`<form
      part="approval"
      class="card approval"
      role="group"
      aria-label="${strings.approvalNeeded}: ${title}"
      @keydown=${this.#onKey}
      @submit=${(event: Event) => event.preventDefault()}
    >
      ${this.#heading(title)}
      ${
        this.editing
          ? html`<agent-chat-argument-form
              class="fields"
              .env=${env}
              .json=${call.arguments}
              .schema=${parameters}
            ></agent-chat-argument-form>`
          : this.preview
      }
      ${this.#values()} ${reason === 'destructive' ? notice(strings.destructive, nothing, 'error') : nothing}
      ${reason === 'outcome_unknown' ? notice(strings.mayRepeat, nothing, 'error') : nothing}
      ${reason === 'repeat' ? notice(strings.alreadyDone, nothing, 'error') : nothing}
      ${this.fault ? html`<div role="alert">${notice(this.fault, nothing, 'error')}</div>` : nothing}
      ${
        this.explaining
          ? html`<label><small>${strings.denyReason}</small><input class="field" name="reason" dir="auto" /></label>`
          : nothing
      }
      ${
        canRemember
          ? html`<label class="check"><input type="checkbox" name="always" />${strings.alwaysAllow}</label>`
          : nothing
      }
      ${this.#buttons()}
    </form>`;
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('explaining')) this.querySelector<HTMLElement>('[name=reason]')!.focus();
    if (changed.get('editing')) this.querySelector<HTMLElement>('.extras .button')!.focus();
    // Otherwise the card's growth would scroll the field that has just opened out of view.
    if (changed.has('explaining') || changed.has('editing')) this.fire('follow', false);
  }

  #heading(title: string): TemplateResult {
    const { summary, name, approval } = this.call;
    const { agent } = this.env;
    const { strings } = this;
    // A description is written for the model. It is shown only for want of anything written for people.
    const caption = (!this.editing && summary) || (agent.tool(name)?.title ? '' : approval!.description);
    return html`<div>
      <small class="approval-label">${icon(SHIELD)}${strings.approvalNeeded}</small>
      <h3><bdi>${title}</bdi></h3>
      <p class=${caption === summary ? '' : 'muted'} ?hidden=${!caption}><bdi class="value">${reveal(caption)}</bdi></p>
    </div>`;
  }

  #values(): TemplateResult {
    const { strings } = this;
    const hidden = hasHidden(this.call.arguments);
    // A field cannot show hidden characters, so the values stay beside the form if they hold any.
    const shown = hasKeys(this.#shownArguments) && (hidden || !this.editing);
    const values = shown && readable(this.#shownArguments, strings, this.call.approval!.parameters);
    return html`${values ? html`<div class="values">${values}</div>` : nothing}
    ${hidden ? notice(strings.hiddenCharacters) : nothing}`;
  }

  #buttons(): TemplateResult {
    const { strings } = this;
    const { reason, parameters } = this.call.approval!;
    const emphasis = reason === 'destructive' ? 'danger' : 'primary';
    const editable = hasKeys(this.#shownArguments) || Object.keys(parameters.properties ?? {}).length > 0;
    return html`<div class="buttons answers">
        ${button(strings.deny, (event) => this.#onAnswer(event, false))}
        ${button(strings.approve, (event) => this.#onAnswer(event, true), emphasis, this.#pause.active)}
      </div>
      <div class="buttons extras">
        ${editable ? button(this.editing ? strings.cancel : strings.edit, () => this.#toggleEditing(), 'quiet') : nothing}
        ${this.explaining ? nothing : button(strings.addReason, () => (this.explaining = true), 'quiet')}
      </div>`;
  }

  /** A ref means nothing to a visitor, so it is left out where the summary names its element and the page marks it. */
  get #shownArguments(): string {
    const { summary, name, arguments: json } = this.call;
    return summary && this.env.agent.tool(name)?.highlight ? withoutRefs(json) : json;
  }

  #toggleEditing(): void {
    this.editing = !this.editing;
    this.fault = undefined;
  }

  #onKey(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape' && this.editing) {
      event.preventDefault();
      this.#toggleEditing();
    } else if (event.key === 'Enter' && (event.target as Element).matches('[name=reason]')) {
      event.preventDefault();
      void this.#answer(false);
    }
  }

  #onAnswer({ detail: clicks, isTrusted }: MouseEvent, approved: boolean): void {
    const mayBeUnread = clicks > 1 || (approved && isTrusted && this.#pause.active);
    if (!mayBeUnread) void this.#answer(approved);
  }

  async #answer(approved: boolean): Promise<void> {
    const form = this.querySelector('form')!;
    if (this.#answering || (approved && !form.reportValidity())) return;
    const { agent } = this.env;
    const entered = new FormData(form);
    const args = this.querySelector('agent-chat-argument-form')?.args;
    this.#answering = true;
    try {
      if (approved) await agent.approve(this.call.id, { args, always: entered.has('always') });
      else await agent.deny(this.call.id, (entered.get('reason') as string | null)?.trim() || undefined);
      this.#pause.start();
      this.fire('follow', true);
    } catch (error) {
      this.fault = (error as Error).message;
    }
    this.#answering = false;
  }
}

function hasKeys(json: string): boolean {
  return Object.keys(JSON.parse(json)).length > 0;
}

function withoutRefs(json: string): string {
  return JSON.stringify(parseExactJson(json), (key, value: unknown) =>
    key === 'ref' && /^e\d+$/.test(String(value)) ? undefined : value,
  );
}

customElements.define('agent-chat-approval-card', ApprovalCard);
