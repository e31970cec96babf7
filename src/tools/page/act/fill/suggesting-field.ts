// A field that turns off the browser's suggestions often has its own, or a picker, though no role says so.
import { fold } from '../../dom/page-text.ts';
import type { Watch } from '../../dom/settle.ts';
import { isSecret } from '../../privacy/secret-fields.ts';
import { offerKey } from '../keyboard.ts';
import { readCalendar } from './calendar.ts';
import { ONLY_TYPED, pick } from './custom-select.ts';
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
  if (!(await popup.appears(SUGGEST_MS))) return isKept;
  if (await readCalendar(popup)) {
    offerKey('Enter', field);
    await popup.close();
    return () =>
      isKept() && 'This is a date picker, which may not have understood the text. Give the date as YYYY-MM-DD.';
  }
  const list = new OptionList(popup);
  const option = (await list.shown()).find(({ label }) => fold(label) === fold(value));
  return option && !leadsAway(option) ? pick(option, list) : () => isKept() && ONLY_TYPED;
}
