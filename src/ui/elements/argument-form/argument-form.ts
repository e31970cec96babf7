import { html, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { JsonSchema } from '../../../agent/tools/tool.ts';
import { parseExactJson } from '../../../common/exact-json.ts';
import { button, CLOSE, iconButton } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { isRecord, labelOf, propertiesOf } from '../../kit/readable-values.ts';
import { fillIn } from '../../strings/placeholders.ts';
import { argumentFormStyles } from './argument-form.styles.ts';
import { fieldSchema } from './field-schema.ts';
import { inputFor, type Field } from './value-inputs.ts';

const MAX_DEPTH = 4;
const MAX_LIST_FIELDS = 50;

/** Edits a call's arguments through fields made from its schema. What is not touched stays exactly as it was. */
class ArgumentForm extends ExtraElement {
  static override styles = argumentFormStyles;
  static override properties: PropertyDeclarations = {
    json: {},
    schema: {},
    unasked: {},
    listChanges: { state: true },
  };

  /** The arguments to start from. */
  declare json: string;
  declare schema: JsonSchema;
  /** The form appeared without the visitor's doing, so it does not take the focus. */
  declare unasked?: boolean;
  declare private listChanges?: number;

  /** The arguments as edited so far. */
  args: Record<string, unknown> = {};

  /** Rendering would overwrite what is being typed, so it happens again only when a list grows or shrinks. */
  protected override shouldUpdate(changed: PropertyValues): boolean {
    return changed.has('json') || changed.has('listChanges');
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('json')) this.args = parseExactJson(this.json) as Record<string, unknown>;
  }

  protected override render(): unknown {
    // An input holds what was typed into it, so none may be reused for another member of a list.
    return keyed(this.listChanges, html`${this.#members(this.args, fieldSchema(this.schema ?? {}), 0)}`);
  }

  protected override updated(): void {
    if (this.unasked && !this.listChanges) return;
    this.querySelector<HTMLElement>('.field, .button')?.focus();
  }

  #members(record: Record<string, unknown>, schema: JsonSchema, depth: number): unknown {
    const properties = propertiesOf(schema);
    return [...new Set([...Object.keys(properties), ...Object.keys(record)])].map((key) =>
      this.#field({
        label: labelOf(key, properties[key]),
        schema: isRecord(properties[key]) ? properties[key] : {},
        value: record[key],
        required: Array.isArray(schema.required) && schema.required.includes(key),
        depth,
        set: (value) => (value === undefined ? delete record[key] : (record[key] = value)),
      }),
    );
  }

  #field(field: Field): TemplateResult {
    const { label, schema, value, depth } = field;
    if (depth < MAX_DEPTH && isRecord(value) && schema.properties) {
      return group(label, this.#members(value, schema, depth + 1));
    }
    if (depth < MAX_DEPTH && Array.isArray(value) && isRecord(schema.items) && value.length <= MAX_LIST_FIELDS) {
      return group(label, this.#list(field, value, schema.items));
    }
    return html`<label><small>${label}</small>${inputFor(field, this.strings)}</label>`;
  }

  #list({ label, depth }: Field, members: unknown[], schema: JsonSchema): TemplateResult {
    const change = (start: number, removed: number, ...added: unknown[]): void => {
      members.splice(start, removed, ...added);
      this.listChanges = (this.listChanges ?? 0) + 1;
    };
    const blank = (): unknown => ({ object: {}, array: [], string: '' })[schema.type as string];
    return html`${members.map((value, index) => {
      const name = `${label} ${index + 1}`;
      const set = (changed: unknown): unknown => (members[index] = changed);
      return html`<div class="member">
        ${this.#field({ label: name, schema, value, required: true, depth: depth + 1, set })}
        ${iconButton(fillIn(this.strings.remove, { name }), CLOSE, () => change(index, 1))}
      </div>`;
    })}
    ${button(this.strings.add, () => change(members.length, 0, blank()))}`;
  }
}

function group(label: string, fields: unknown): TemplateResult {
  return html`<fieldset class="fields">
    <legend><small>${label}</small></legend>
    ${fields}
  </fieldset>`;
}

customElements.define('agent-chat-argument-form', ArgumentForm);

declare global {
  interface HTMLElementTagNameMap {
    'agent-chat-argument-form': ArgumentForm;
  }
}
