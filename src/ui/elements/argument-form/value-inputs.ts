import { html, nothing, type TemplateResult } from 'lit';
import type { JsonSchema } from '../../../agent/tools/tool.ts';
import { isExactNumber } from '../../../common/exact-json.ts';
import { parseJson } from '../../kit/readable-values.ts';
import type { Translation } from '../../strings/en.ts';
import { optionName } from './field-schema.ts';

export interface Field {
  label: string;
  schema: JsonSchema;
  value: unknown;
  required: boolean;
  depth: number;
  /** `undefined` leaves the argument out. */
  set(value: unknown): void;
}

/** The input that suits a single value's schema. */
export function inputFor(field: Field, strings: Translation): TemplateResult {
  const { schema, value } = field;
  if (Array.isArray(schema.enum)) {
    return choice(field, schema.enum, (option) => optionName(schema, option));
  }
  switch (schema.type ?? typeof value) {
    case 'boolean':
      return choice(field, [true, false], (option) => (option ? strings.yes : strings.no));
    case 'number':
    case 'integer':
      return number(field);
    case 'string':
      return schema.format === 'date' ? date(field) : text(field);
    default:
      return json(field, strings.invalidJson);
  }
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
    @input=${onInput((at) => set(numberIn(at)))}
  />`;
}

/** A number that JavaScript would round stays as its digits, for the schema to accept or refuse. */
function numberIn({ value, valueAsNumber }: HTMLInputElement): number | string | undefined {
  if (!value) return undefined;
  return isExactNumber(value) ? valueAsNumber : value;
}

function text({ schema, value, required, set }: Field): TemplateResult {
  const read = onInput((at) => set(at.value || required ? at.value : undefined));
  // An empty text is a value like any other, unless none was ever given or the schema wants more.
  const needsText = required && (value === undefined || !!schema.minLength);
  return html`<textarea
    class="field"
    rows="1"
    dir="auto"
    ?required=${needsText}
    .value=${value ?? ''}
    @input=${read}
  ></textarea>`;
}

function date({ value, required, set }: Field): TemplateResult {
  const read = onInput((at) => set(at.value || undefined));
  return html`<input class="field" type="date" ?required=${required} value=${value ?? ''} @input=${read} />`;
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
