// A field that a library draws, or that turns off the browser's suggestions, may have a list or a picker of its own,
// though no role says so.
import { boxOf } from '../../dom/field-box.ts';
import { fold } from '../../dom/page-text.ts';
import type { Watch } from '../../dom/settle.ts';
import { isSecret } from '../../privacy/secret-fields.ts';
import { offerKey } from '../keyboard.ts';
import { focus } from '../pointer/click.ts';
import { readCalendar } from './calendar.ts';
import { onlyTyped, pick, writeCustomSelect } from './custom-select.ts';
import type { Kept } from './kept.ts';
import { leadsAway, OptionList } from './option-list.ts';
import { Popup } from './popup.ts';
import { writeText } from './text-field.ts';

/** Such fields wait for a pause in the typing, of 300 ms as a rule. */
const SUGGEST_MS = 450;

export async function writeSuggesting(field: HTMLInputElement, value: string, watch: Watch): Promise<Kept> {
  if (!value || isSecret(field)) return writeText(field, value);
  const popup = await Popup.of(field, watch);
  const isKept = await writeText(field, value);
  if (!(await popup.appears(field.autocomplete === 'off' ? SUGGEST_MS : 0)))
    return boxOf(field) === field ? isKept : checkByLeaving(value, isKept, popup);
  if (await readCalendar(popup)) {
    offerKey('Enter', field);
    await popup.close();
    return () =>
      isKept() && 'This is a date picker, which may not have understood the text. Give the date as YYYY-MM-DD.';
  }
  const list = new OptionList(popup);
  const options = await list.shown();
  if (!options.length) return writeCustomSelect(field, value, watch);
  const option = options.find(({ label }) => fold(label) === fold(value));
  if (option && !leadsAway(option)) return pick(option, list);
  return () => isKept() && onlyTyped(list);
}

/** A field that gives its text up on being left was only searching, and so is a select. */
async function checkByLeaving(value: string, isKept: Kept, popup: Popup): Promise<Kept> {
  const field = popup.field as HTMLInputElement;
  const wasKept = isKept();
  await popup.leave();
  if (wasKept && !field.value && field.isConnected) return writeCustomSelect(field, value, popup.watch);
  focus(field);
  return isKept;
}
