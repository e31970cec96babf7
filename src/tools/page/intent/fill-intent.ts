// A fill as the visitor reads and edits it: each field's label, with its old and its new value.
import type { Change, Intent, IntentContext, JsonSchema } from '../../../agent/tools/tool.ts';
import { say } from '../../wording/say.ts';
import { meansChecked, radioGroup } from '../act/fill/checkable.ts';
import { resolveFields, valuesOf, type Entry, type FillArgs } from '../act/fill/fill.ts';
import { optionsFor } from '../act/fill/select.ts';
import { secretFieldsAmong } from '../act/typed-secrets.ts';
import { originalOf } from '../dom/field-box.ts';
import { isOffLimits } from '../dom/marks.ts';
import { textsBefore } from '../dom/nearby-text.ts';
import { clip, squash } from '../dom/page-text.ts';
import { closest, is, referencedBy } from '../dom/rendered-tree.ts';
import { isChecked, roleOf } from '../dom/roles.ts';
import { HIDDEN, redact, sanitize } from '../privacy/sanitize.ts';
import { optionsOf, valueOf } from '../read/control-state.ts';
import { nameOf, textOf } from '../read/names.ts';
import { describeTarget, quoted, withSetting } from './describe-target.ts';
import { intentOf } from './page-intent.ts';
import { maySubmitByScript, soundsWeighty } from './routine.ts';

const MAX_OLD_LENGTH = 200;
const MAX_OPTIONS = 300;

interface Reading {
  name: string;
  from: string;
  to: string;
  /** The input that edits it, and what that starts with. */
  input?: { schema: JsonSchema; value: unknown };
}

export async function intendFill(args: FillArgs, context: IntentContext): Promise<Intent> {
  const entries = await resolveFields(args, context);
  const secret = secretFieldsAmong(valuesOf(entries));
  const readings = entries.map((entry) =>
    secret.has(entry.field) || redact(entry.value) !== entry.value ? readSecret(entry) : read(entry),
  );
  const steps = readings.map(({ name, to }, index) =>
    say('fieldWith', describeTarget(entries[index]!.field, name), to === HIDDEN ? to : quoted(sanitize(to), 80)),
  );
  const changes = readings.map(({ name, from, to, input }, index): Change => {
    const { field, position } = entries[index]!;
    const label = withSetting(field, name || say('unnamed'));
    const edit = input && { ...input, path: ['fields', position, 'value'] };
    return { label, from: clip(sanitize(from), MAX_OLD_LENGTH), to, edit };
  });
  const isWeighty = ({ name, to, input }: Reading): boolean =>
    !name || (!!input && ('enum' in input.schema || input.schema.type === 'boolean') && soundsWeighty(`${name} ${to}`));
  const intent = intentOf(
    {
      summary: say('fillFields', steps.join(', ')),
      targets: entries.map(({ named }) => named),
      reaches: entries.map(({ field }) => field),
      routine: !readings.some(isWeighty) && !entries.some(({ field }) => maySubmitByScript(field)),
    },
    context,
  );
  // A file may be uploaded at once, and holds more than the visitor may have in mind.
  return { ...intent, changes, confirm: intent.confirm || entries.some(({ files }) => files?.length) };
}

function readSecret({ field }: Entry): Reading {
  return { name: nameOf(field), from: valueOf(field) ? HIDDEN : '', to: HIDDEN };
}

function read({ field, value, files }: Entry): Reading {
  if (roleOf(field) === 'radio') return readRadio(field);
  const name = nameOf(field);
  const checked = isChecked(field);
  if (checked !== undefined) {
    const wanted = meansChecked(field, value);
    const input = { schema: { type: 'boolean' }, value: wanted };
    return { name, from: say(checked ? 'yes' : 'no'), to: say(wanted ? 'yes' : 'no'), input };
  }
  const select = field.role === 'combobox' ? (originalOf(field) ?? field) : field;
  if (is(select, 'select') && !isOffLimits(select)) return readSelect(name, select, value);
  const from = valueOf(field) ?? '';
  return { name, from, to: value, input: files ? undefined : inputFor(field, value) };
}

function readRadio(radio: Element): Reading {
  const group = radioGroup(radio);
  const chosen = group.find(isChecked);
  const to = nameOf(radio);
  const input = { schema: { enum: group.map((member) => nameOf(member)) }, value: to };
  return { name: groupNameOf(group[0] ?? radio) || to, from: chosen ? nameOf(chosen) : '', to, input };
}

function groupNameOf(first: Element): string {
  const group = closest(first, 'fieldset,[role=radiogroup],[role=group]');
  const caption = group && (referencedBy(group, 'aria-labelledby')[0] ?? group.querySelector('legend'));
  if (caption) return isOffLimits(caption) ? '' : squash(textOf(caption));
  return sanitize(group?.ariaLabel ?? textsBefore(closest(first, 'label') ?? first).texts.at(-1) ?? '');
}

function readSelect(name: string, select: HTMLSelectElement, value: string): Reading {
  const labelOf = (option: HTMLOptionElement): string => sanitize(option.label);
  const labels = optionsOf(select).flatMap((option) => (option.matches(':disabled') ? [] : labelOf(option)));
  const from = valueOf(select) ?? '';
  let to = value;
  try {
    to = optionsFor(select, value).map(labelOf).join(', ');
  } catch {
    // An earlier field of the same call may yet load the option.
  }
  const isChoice = !select.multiple && labels.includes(to) && labels.length <= MAX_OPTIONS;
  return { name, from, to, input: { schema: isChoice ? { enum: labels } : { type: 'string' }, value: to } };
}

function inputFor(field: Element, value: string): Reading['input'] {
  const type = is(field, 'input') && field.type;
  if (type === 'date' && /^\d{4}-\d\d-\d\d$/.test(value)) return { schema: { type: 'string', format: 'date' }, value };
  if ((type === 'number' || type === 'range') && String(Number(value)) === value) {
    return { schema: { type: 'number' }, value: Number(value) };
  }
  return { schema: { type: 'string' }, value };
}
