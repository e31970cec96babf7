import { css, html, nothing, type TemplateResult } from 'lit';
import type { JsonSchema } from '../../../agent/tools/tool.ts';
import { button, CLOSE, iconButton } from '../../kit/buttons.ts';
import { format, type Translation } from '../../strings/en-features.ts';
import { isRecord, labelOf, parseJson, propertiesOf } from '../../kit/readable-values.ts';

const MAX_DEPTH = 4;
const MAX_LIST_FIELDS = 50;

interface Field {
  label: string;
  schema: JsonSchema;
  value: unknown;
  required: boolean;
  depth: number;
  /** `undefined` leaves the argument out. */
  set(value: unknown): void;
}

/** Edits a call's arguments through fields made from its schema. What is not touched stays exactly as it was. */
export class ArgumentForm {
  readonly args: Record<string, unknown>;
  /** Built again only when a list grows or shrinks, so that rendering never disturbs typing. */
  template: TemplateResult;
  #schema: JsonSchema;
  #strings: Translation;
  #rerender: () => void;

  constructor(json: string, schema: JsonSchema, strings: Translation, rerender: () => void) {
    this.args = JSON.parse(json);
    this.#schema = schema;
    this.#strings = strings;
    this.#rerender = rerender;
    this.template = this.#build();
  }

  #build(): TemplateResult {
    return html`<div class="fields">${this.#members(this.args, this.#schema, 0)}</div>`;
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
    const type = schema.type ?? typeof value;
    if (depth < MAX_DEPTH && isRecord(value) && schema.properties) {
      return group(label, this.#members(value, schema, depth + 1));
    }
    if (depth < MAX_DEPTH && Array.isArray(value) && isRecord(schema.items) && value.length <= MAX_LIST_FIELDS) {
      return group(label, this.#list(field, value, schema.items));
    }
    const control = Array.isArray(schema.enum)
      ? choice(field, schema.enum, (option) => (typeof option === 'string' ? option : JSON.stringify(option)))
      : type === 'boolean'
        ? choice(field, [true, false], (option) => (option ? this.#strings.yes : this.#strings.no))
        : type === 'number' || type === 'integer'
          ? number(field)
          : type === 'string'
            ? text(field)
            : json(field, this.#strings.invalidJson);
    return html`<label><small>${label}</small>${control}</label>`;
  }

  #list({ label, depth }: Field, members: unknown[], schema: JsonSchema): TemplateResult {
    const change = (start: number, removed: number, ...added: unknown[]): void => {
      members.splice(start, removed, ...added);
      // Fields hold what was typed into them, so they are dropped rather than reused for other members.
      this.template = html``;
      this.#rerender();
      this.template = this.#build();
      this.#rerender();
    };
    const blank = (): unknown => ({ object: {}, array: [], string: '' })[schema.type as string];
    return html`${members.map((value, index) => {
      const name = `${label} ${index + 1}`;
      const set = (changed: unknown): unknown => (members[index] = changed);
      return html`<div class="member">
        ${this.#field({ label: name, schema, value, required: true, depth: depth + 1, set })}
        ${iconButton(format(this.#strings.remove, { name }), CLOSE, () => change(index, 1))}
      </div>`;
    })}
    ${button(this.#strings.add, () => change(members.length, 0, blank()))}`;
  }
}

function group(label: string, fields: unknown): TemplateResult {
  return html`<fieldset class="fields">
    <legend><small>${label}</small></legend>
    ${fields}
  </fieldset>`;
}

function onInput(handle: (control: HTMLInputElement) => void): (event: Event) => void {
  return (event) => handle(event.target as HTMLInputElement);
}

function choice(
  { value, required, set }: Field,
  options: unknown[],
  name: (option: unknown) => string,
): TemplateResult {
  return html`<select class="field" ?required=${required} @input=${onInput((at) => set(options[parseInt(at.value)]))}>
    ${required && options.includes(value) ? nothing : html`<option value=""></option>`}
    ${options.map((option, index) => html`<option value=${index} ?selected=${option === value}>${name(option)}</option>`)}
  </select>`;
}

function number({ schema, value, required, set }: Field): TemplateResult {
  return html`<input
    class="field"
    type="number"
    step=${schema.type === 'integer' ? 1 : 'any'}
    min=${schema.minimum ?? nothing}
    max=${schema.maximum ?? nothing}
    ?required=${required}
    value=${value ?? ''}
    @input=${onInput((at) => set(at.value ? at.valueAsNumber : undefined))}
  />`;
}

function text({ value, required, set }: Field): TemplateResult {
  const read = onInput((at) => set(at.value || required ? at.value : undefined));
  return html`<textarea class="field" rows="1" dir="auto" .value=${value ?? ''} @input=${read}></textarea>`;
}

/** For a value whose schema has no simpler control. */
function json({ value, set }: Field, fault: string): TemplateResult {
  const read = onInput((at) => {
    const parsed = parseJson(at.value);
    at.setCustomValidity(parsed === undefined && at.value.trim() ? fault : '');
    set(parsed);
  });
  const source = JSON.stringify(value, null, 1) ?? '';
  return html`<textarea class="field" dir="ltr" spellcheck="false" .value=${source} @input=${read}></textarea>`;
}

export const argumentFormStyles = css`
  .fields {
    display: grid;
    gap: 0.5em;
    min-width: 0;
  }
  fieldset.fields {
    margin: 0;
    padding: 0.4em 0.7em 0.7em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.7);
  }
  .fields > .button {
    justify-self: start;
  }
  .member {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
  }
`;
