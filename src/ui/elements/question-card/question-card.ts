import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { JsonSchema } from '../../../agent/tools/tool.ts';
import type { CallView } from '../../../agent/view/view.ts';
import { isComposing } from '../../base/enter-key.ts';
import { button, notice } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { formStyles } from '../../kit/form.styles.ts';
import { reveal } from '../../kit/readable-values.ts';
import { titleOf } from '../../kit/titles.ts';
import '../argument-form/argument-form.ts';
import { fieldSchema, optionName } from '../argument-form/field-schema.ts';
import { questionCardStyles } from './question-card.styles.ts';

/** A call whose result the visitor gives: by choosing, in a form made from its schema, or in the site's own card. */
class QuestionCard extends ExtraElement {
  static override styles = [formStyles, questionCardStyles];
  static override properties: PropertyDeclarations = { call: {}, body: {}, fault: { state: true } };

  declare call: CallView;
  /** The site's own way to answer, if it has one. */
  declare body: unknown;
  declare private fault?: string;

  protected override render(): TemplateResult {
    const { strings } = this;
    if (this.call.step)
      return html`<agent-chat-guide-card .env=${this.env} .call=${this.call}></agent-chat-guide-card>`;
    const schema = fieldSchema(this.call.answerSchema!);
    const choices = Array.isArray(schema.enum) ? schema.enum : schema.type === 'boolean' && [true, false];
    const skip = button(strings.skip, (event) => this.#onAnswer(event, undefined), 'quiet');
    const controls = this.body
      ? html`${this.body}
          <div class="buttons end">${skip}</div>`
      : choices
        ? html`<div class="buttons">${choices.map((choice) => this.#choice(schema, choice))}${skip}</div>`
        : this.#form(schema, skip);
    return html`<div part="question" class="card question" role="group" aria-label=${this.#heading}>
      <h3><bdi>${reveal(this.#heading)}</bdi></h3>
      ${controls}
      <div role="alert" ?hidden=${!this.fault}>${this.fault ? notice(this.fault, nothing, 'error') : nothing}</div>
    </div>`;
  }

  protected override firstUpdated(): void {
    // Few sites guide, so its card and the library that places it are a download of their own.
    if (this.call.step) void this.download(() => import('../guide-card/guide-card.ts'));
    else this.fire('announce', this.#heading);
  }

  get #heading(): string {
    return this.call.summary ?? titleOf(this.env.agent, this.call.name);
  }

  #choice(schema: JsonSchema, value: unknown): TemplateResult {
    const { yes, no } = this.strings;
    return button(typeof value === 'boolean' ? (value ? yes : no) : optionName(schema, value), (event) =>
      this.#onAnswer(event, value),
    );
  }

  #form(schema: JsonSchema, skip: TemplateResult): TemplateResult {
    // The form edits an object, so any other answer goes in its one field.
    const isObject = schema.type === 'object';
    const fields = isObject
      ? schema
      : { properties: { value: { title: this.strings.yourAnswer, ...schema } }, required: ['value'] };
    const submit = (event: Event): void => {
      event.preventDefault();
      const { args } = this.querySelector('agent-chat-argument-form')!;
      void this.#answer(isObject ? args : (args.value ?? ''));
    };
    return html`<form @submit=${submit} @keydown=${submitOnEnter}>
      <agent-chat-argument-form
        class="fields"
        .env=${this.env}
        .json=${JSON.stringify(blankFor(fields))}
        .schema=${fields}
        .unasked=${true}
      ></agent-chat-argument-form>
      <div class="buttons end">${skip}<button class="button primary">${this.strings.submit}</button></div>
    </form>`;
  }

  /** The second click of a double click may land on the next question. */
  #onAnswer({ detail: clicks }: MouseEvent, value: unknown): void {
    if (clicks < 2) void this.#answer(value);
  }

  async #answer(value: unknown): Promise<void> {
    try {
      await this.env.agent.answer(this.call.id, value);
      this.fire('follow', true);
    } catch (error) {
      this.fault = (error as Error).message;
    }
  }
}

/** The defaults, and an empty group or list wherever the form needs one to put fields in. */
function blankFor(schema: JsonSchema): unknown {
  if ('default' in schema) return schema.default;
  if (schema.type === 'array') return [];
  if (!schema.properties) return undefined;
  return Object.fromEntries(
    Object.entries(schema.properties).map(([key, property]) => [key, blankFor(Object(property))]),
  );
}

/** Text fields can grow to several lines, so as in the composer it takes Shift to make one. */
function submitOnEnter(event: KeyboardEvent): void {
  const { target, key, shiftKey } = event;
  if (key !== 'Enter' || shiftKey || isComposing(event) || !(target instanceof HTMLTextAreaElement)) return;
  event.preventDefault();
  target.form!.requestSubmit();
}

customElements.define('agent-chat-question-card', QuestionCard);
