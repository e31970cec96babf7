// Shows and edits a call through the changes that its tool describes, in place of its raw arguments.
import { html, nothing, type TemplateResult } from 'lit';
import type { Change, JsonSchema } from '../../../agent/tools/tool.ts';
import { parseExactJson } from '../../../common/exact-json.ts';
import { reveal } from '../../kit/readable-values.ts';
import type { Translation } from '../../strings/en.ts';

type Values = Record<string | number, unknown>;

export function listChanges(changes: Change[], strings: Translation): TemplateResult {
  const shown = (text: string): TemplateResult =>
    text ? html`<bdi class="value">${reveal(text)}</bdi>` : html`<i>${strings.empty}</i>`;
  return html`<dl>
    ${changes.map(
      ({ label, from, to }) =>
        html`<dt>${shown(label)}</dt>
          <dd>${from && from !== to ? html`<del>${shown(from)}</del> ` : nothing}<ins>${shown(to)}</ins></dd>`,
    )}
  </dl>`;
}

/** What an argument form needs to edit the changes. Its keys are their indexes. */
export function formFor(changes: Change[]): { json: string; schema: JsonSchema } {
  const values: Values = {};
  const properties: Record<string, JsonSchema> = {};
  changes.forEach(({ label, edit }, index) => {
    if (!edit) return;
    values[index] = edit.value;
    properties[index] = { ...edit.schema, title: label };
  });
  return { json: JSON.stringify(values), schema: { type: 'object', properties, required: Object.keys(properties) } };
}

/** The arguments, with each value that the visitor altered in that form put in its place. */
export function applyEdits(json: string, changes: Change[], edited: Values): unknown {
  const args = parseExactJson(json) as Values;
  changes.forEach(({ edit }, index) => {
    if (!edit || edited[index] === edit.value) return;
    // A path may come from an imported file, so it is followed only through what the arguments hold.
    const step = (parent: Values, key: string | number): Values =>
      Object.hasOwn(parent, key) ? (parent[key] as Values) : {};
    edit.path.slice(0, -1).reduce(step, args)[edit.path.at(-1)!] = edited[index];
  });
  return args;
}
