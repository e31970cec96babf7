import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { CallView } from '../../../agent/view/view.ts';
import { isComposing } from '../../base/enter-key.ts';
import type { Relayed } from '../../base/relayed-events.ts';
import type { DisplayOptions } from '../../frame/display-options.ts';
import { button, icon, notice, SHIELD } from '../../kit/buttons.ts';
import { formStyles } from '../../kit/form.styles.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { valueStyles } from '../../kit/readable-values.styles.ts';
import { hasHidden, readable, reveal } from '../../kit/readable-values.ts';
import { titleOf } from '../../kit/titles.ts';
import '../argument-form/argument-form.ts';
import { AnswerPause } from './answer-pause.ts';
import { AnswersWatch } from './answers-watch.ts';
import { approvalCardStyles } from './approval-card.styles.ts';
import { applyEdits, formFor, listChanges } from './changes.ts';
import { TargetWatch } from './target-watch.ts';

type Answer = 'deny' | 'approve' | 'approve for run';

/** For the model, which would otherwise take the denial for the visitor's wish. */
const TARGET_GONE = 'What it was to act on is no longer on the page, so it could not be approved.';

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
  #target = new TargetWatch(this);
  #answering = false;

  constructor() {
    super();
    new AnswersWatch(this);
  }

  protected override render(): TemplateResult {
    const { call, env, strings } = this;
    const { reason, parameters, changes, canRemember } = call.approval!;
    const form = changes ? formFor(changes) : { json: call.arguments, schema: parameters };
    const isGone = this.#target.isThere === false;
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
              .json=${form.json}
              .schema=${form.schema}
            ></agent-chat-argument-form>`
          : this.preview
      }
      ${this.#values()} ${reason === 'destructive' ? notice(strings.destructive, nothing, 'error') : nothing}
      ${reason === 'outcome_unknown' ? notice(strings.mayRepeat, nothing, 'error') : nothing}
      ${reason === 'repeat' ? notice(strings.alreadyDone, nothing, 'error') : nothing}
      ${isGone ? html`<div role="status">${notice(strings.targetGone)}</div>` : nothing}
      ${this.fault ? html`<div role="alert">${notice(this.fault, nothing, 'error')}</div>` : nothing}
      ${
        this.explaining
          ? html`<label><small>${strings.denyReason}</small><input class="field" name="reason" dir="auto" /></label>`
          : nothing
      }
      ${
        canRemember && !isGone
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
    const label = html`<small class="approval-label">${icon(SHIELD)}${strings.approvalNeeded}</small>`;
    // Changes are listed under the tool's title. With none, the summary is the whole question.
    if (approval!.changes) {
      const heading = (!approval!.changes.length && summary) || title;
      return html`<div>
        ${label}
        <h3><bdi class="value">${reveal(heading)}</bdi></h3>
      </div>`;
    }
    // A description is written for the model. It is shown only for want of anything written for people.
    const caption = (!this.editing && summary) || (agent.tool(name)?.title ? '' : approval!.description);
    return html`<div>
      ${label}
      <h3><bdi>${title}</bdi></h3>
      <p class=${caption === summary ? '' : 'muted'} ?hidden=${!caption}><bdi class="value">${reveal(caption)}</bdi></p>
    </div>`;
  }

  #values(): TemplateResult {
    const { strings } = this;
    const hidden = hasHidden(this.call.arguments);
    // A field cannot show hidden characters, so the values stay beside the form if they hold any.
    const { changes, parameters } = this.call.approval!;
    const shown = (changes ? changes.length > 0 : hasKeys(this.call.arguments)) && (hidden || !this.editing);
    const values =
      shown && (changes ? listChanges(changes, strings) : readable(this.call.arguments, strings, parameters));
    return html`${values ? html`<div class="values">${values}</div>` : nothing}
    ${hidden ? notice(strings.hiddenCharacters) : nothing}`;
  }

  #buttons(): TemplateResult {
    const { strings } = this;
    const { reason, parameters, changes, routine } = this.call.approval!;
    const deny = button(strings.deny, (event) => this.#onAnswer(event, 'deny'));
    if (this.#target.isThere === false) return html`<div class="buttons answers">${deny}</div>`;
    const approve = (label: string, answer: Answer, emphasis = ''): TemplateResult =>
      button(label, (event) => this.#onAnswer(event, answer), emphasis, this.#pause.active || !this.#target.isThere);
    const offersRun = routine && !(this.root.host as Partial<DisplayOptions>).withoutRunApproval;
    const editable = changes
      ? changes.some(({ edit }) => edit)
      : hasKeys(this.call.arguments) || Object.keys(parameters.properties ?? {}).length > 0;
    return html`<div class="buttons answers">
        ${deny} ${approve(strings.approve, 'approve', reason === 'destructive' ? 'danger' : 'primary')}
      </div>
      ${offersRun ? approve(strings.approveForRun, 'approve for run') : nothing}
      <div class="buttons extras">
        ${editable ? button(this.editing ? strings.cancel : strings.edit, () => this.#toggleEditing(), 'quiet') : nothing}
        ${this.explaining ? nothing : button(strings.addReason, () => (this.explaining = true), 'quiet')}
      </div>`;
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
      void this.#answer('deny');
    }
  }

  #onAnswer(event: Relayed<MouseEvent>, answer: Answer): void {
    const { detail: clicks, isTrusted } = event.original ?? event;
    const mayBeUnread = clicks > 1 || (answer !== 'deny' && isTrusted && this.#pause.active);
    if (!mayBeUnread) void this.#answer(answer);
  }

  async #answer(answer: Answer): Promise<void> {
    const approved = answer !== 'deny';
    const form = this.querySelector('form')!;
    if (this.#answering || (approved && !(this.#target.isThere && form.reportValidity()))) return;
    const { agent } = this.env;
    const entered = new FormData(form);
    const { changes } = this.call.approval!;
    const edited = this.querySelector('agent-chat-argument-form')?.args;
    const args = edited && changes ? applyEdits(this.call.arguments, changes, edited) : edited;
    const forRun = answer === 'approve for run' || undefined;
    const reason =
      (entered.get('reason') as string | null)?.trim() || (this.#target.isThere === false ? TARGET_GONE : undefined);
    this.#answering = true;
    try {
      if (approved) await agent.approve(this.call.id, { args, always: entered.has('always'), forRun });
      else await agent.deny(this.call.id, reason);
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

customElements.define('agent-chat-approval-card', ApprovalCard);
