import { html, type TemplateResult } from 'lit';
import type { JsonSchema } from '../../agent/tools/tool.ts';
import { parseExactJson } from '../../common/exact-json.ts';
import { humanize } from './titles.ts';
import type { Translation } from '../strings/en.ts';

/** Past either limit a value is shown whole as JSON, which is one text node however large it is. */
const MAX_STRUCTURED_LENGTH = 8000;
const MAX_DEPTH = 4;
const MAX_MARKS = 200;

/** Controls, format characters, fillers, selectors and unusual spaces: whatever shows as nothing, or as a space, but for the selector of an emoji. */
const HIDDEN =
  /((?:(?![\n\t ]|(?<=\p{ExtPict})\ufe0f)[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])+)/u;

/** Undefined if the text is not JSON. No number is rounded. */
export function parseJson(text: string): unknown {
  try {
    return parseExactJson(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function propertiesOf(schema: JsonSchema | undefined): Record<string, JsonSchema | undefined> {
  return isRecord(schema?.properties) ? (schema.properties as Record<string, JsonSchema>) : {};
}

export function labelOf(key: string, schema: JsonSchema | undefined): string {
  return typeof schema?.title === 'string' ? schema.title : humanize(key);
}

/** The text, with each hidden character replaced by its code. */
export function reveal(text: string): unknown {
  const pieces = text.split(HIDDEN).map((piece, index) => (index % 2 ? Array.from(piece, codeOf).join(' ') : piece));
  if (pieces.length > 2 * MAX_MARKS) return pieces.map((piece, index) => (index % 2 ? `[${piece}]` : piece)).join('');
  return pieces.map((piece, index) => (index % 2 ? html`<mark>${piece}</mark>` : piece));
}

export function hasHidden(json: string): boolean {
  let found = false;
  JSON.parse(json, (key, value) => {
    found ||= HIDDEN.test(key) || (typeof value === 'string' && HIDDEN.test(value));
    return value;
  });
  return found;
}

/** JSON text as labelled rows, and other text as it is. Nothing is left out. */
export function readable(text: string, strings: Translation, schema?: JsonSchema): TemplateResult {
  const value = parseJson(text);
  if (typeof value !== 'object' || !value) return plain(text);
  if (text.length > MAX_STRUCTURED_LENGTH) return plain(JSON.stringify(value, null, 1));

  const show = (part: unknown, partSchema: JsonSchema | undefined, depth: number): TemplateResult => {
    if (typeof part === 'boolean') return plain(part ? strings.yes : strings.no);
    if (typeof part === 'number' || (typeof part === 'string' && part)) return plain(String(part));
    if (!part || !Object.keys(part).length) return html`<i>${strings.empty}</i>`;
    if (depth > MAX_DEPTH) return plain(JSON.stringify(part));
    if (Array.isArray(part)) {
      return html`<ul>
        ${part.map((member) => html`<li>${show(member, partSchema?.items as JsonSchema, depth + 1)}</li>`)}
      </ul>`;
    }
    return html`<dl>
      ${Object.entries(part).map(([key, member]) => {
        const memberSchema = propertiesOf(partSchema)[key];
        return html`<dt>${plain(labelOf(key, memberSchema))}</dt>
          <dd>${show(member, memberSchema, depth + 1)}</dd>`;
      })}
    </dl>`;
  };
  return show(value, schema, 0);
}

function plain(text: string): TemplateResult {
  return html`<bdi class="value">${reveal(text)}</bdi>`;
}

function codeOf(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}
