import { nextTask } from '../../dom/next-task.ts';
import { fold } from '../../dom/page-text.ts';
import { viewOf } from '../../dom/rendered-tree.ts';
import { sleep } from '../../dom/settle.ts';
import { isSecret } from '../../privacy/secret-fields.ts';
import { quote } from '../../read/names.ts';
import { announceInput } from '../announce-input.ts';
import { parseKey, press } from '../keyboard.ts';
import { focus } from '../pointer/click.ts';
import type { Kept } from './kept.ts';

const MAX_MASK_LENGTH = 40;
/** A mask puts the caret at its first gap a moment after it is emptied. */
const MASK_MS = 30;
const FORMATS: Record<string, string> = {
  date: 'a date like 2030-12-31',
  time: 'a time like 18:30',
  'datetime-local': 'a date and time like 2030-12-31T18:30',
  month: 'a month like 2030-12',
  week: 'a week like 2030-W05',
  color: 'a colour like #ff8800',
  number: 'a number like 12.5',
  range: 'a number within its range',
};

export async function writeText(field: HTMLInputElement | HTMLTextAreaElement, value: string): Promise<Kept> {
  const format = FORMATS[field.type];
  const text = format ? acceptedBy(field as HTMLInputElement, value.trim()) : value;
  if (text === undefined) throw new Error(`${quote(field)} needs ${format}.`);
  if (field.maxLength >= 0 && text.length > field.maxLength) {
    throw new Error(`${quote(field)} takes at most ${field.maxLength} characters.`);
  }
  typeText(field, text);
  const isKept = (): boolean => isSameText(field.value, text);
  await nextTask();
  // A field for a code may have sent it and emptied itself, and must not be given it twice.
  if (!format && !isSecret(field) && !isKept() && text.length <= MAX_MASK_LENGTH) await typeKeys(field, text);
  // A number field keeps to its bounds and its step only once it is left.
  if (field.role === 'spinbutton') field.blur();
  return isKept;
}

/** For a mask that works on keys and not on values. */
async function typeKeys(field: HTMLInputElement | HTMLTextAreaElement, text: string): Promise<void> {
  typeText(field, '');
  await sleep(MASK_MS);
  // It may have refused to be emptied.
  if (/\d/.test(field.value)) field.select();
  for (const character of text.replace(/\s/g, ' ')) {
    press(parseKey(character), field);
    await nextTask();
  }
  field.dispatchEvent(new (viewOf(field).Event)('change', { bubbles: true }));
}

export function typeText(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  const view = viewOf(field);
  // Older widgets listen for keys and not for input.
  const key = (type: string): boolean =>
    field.dispatchEvent(new view.KeyboardEvent(type, { key: 'Unidentified', bubbles: true, composed: true }));
  focus(field);
  key('keydown');
  // React watches the element's own `value` property, and ignores an event that follows a write to it.
  Reflect.set(Object.getPrototypeOf(field), 'value', text, field);
  announceInput(field);
  key('keyup');
}

/** Tries the value on a copy, because a real date field answers a wrong format by losing the date it had. */
function acceptedBy(field: HTMLInputElement, value: string): string | undefined {
  const copy = document.createElement('input');
  for (const name of ['type', 'min', 'max', 'step'] as const) copy[name] = field[name];
  copy.value = value;
  if (field.type === 'range') return Number(copy.value) === Number(value) ? copy.value : undefined;
  if (field.type === 'color') return /^#[\da-f]{6}$/i.test(value) ? copy.value : undefined;
  return copy.value || !value ? copy.value : undefined;
}

/** A mask may change spacing, case and punctuation, but a number must keep its value. */
export function isSameText(actual: string, wanted: string): boolean {
  const amounts = amountsIn(actual);
  if (amounts.length && Number(wanted)) return amounts.includes(Number(wanted));
  const bare = (text: string): string => fold(text).replace(/[\s\p{P}\p{Sc}+]/gu, '');
  return bare(wanted) ? bare(actual) === bare(wanted) : !bare(actual) && (!wanted.trim() || !!actual);
}

/** What a formatted amount may mean, with a point or with a comma for its decimals. */
function amountsIn(text: string): number[] {
  const digits = text.replace(/[\s\p{Sc}%]/gu, '');
  return [digits.replace(/,(?=(\d\d,)*\d{3}\b)/g, ''), digits.replace(/\.(?=\d{3}\b)/g, '').replace(',', '.')]
    .map(Number)
    .filter(Boolean);
}
