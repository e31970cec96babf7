// Picks the way to write a field by its kind.
import { closest, is } from '../../dom/rendered-tree.ts';
import { isChecked, isChooser, isEditor, isTextField, roleOf } from '../../dom/roles.ts';
import type { Watch } from '../../dom/settle.ts';
import { quote } from '../../read/names.ts';
import { writeChecked } from './checkable.ts';
import { writeCustomSelect } from './custom-select.ts';
import { segmentsAround, writeMoment, writeSegment, writeSegments } from './date-picker.ts';
import { parseMoment } from './dates.ts';
import type { Kept } from './kept.ts';
import { isEditorInput, writeCode, writeRichText } from './rich-text.ts';
import { writeSelect } from './select.ts';
import { writeSlider } from './slider.ts';
import { writeSuggesting } from './suggesting-field.ts';
import { takesTags } from './tags.ts';
import { writeText } from './text-field.ts';

/** The select that a field is or is the search field of, if a library draws it. */
export function customSelectOf(field: Element): Element | undefined {
  if (isChooser(field)) return field;
  if (!isLine(field)) return;
  return closest(field, '[role=combobox]') && !field.matches('[aria-controls]')
    ? closest(field, '[role=combobox]')
    : takesTags(field)
      ? field
      : undefined;
}

/** A field for one line of any text, which is what libraries build their pickers on. */
const isLine = (field: Element): field is HTMLInputElement => is(field, 'input') && /^(text|search)$/.test(field.type);

export async function write(field: Element, value: string, watch: Watch): Promise<Kept> {
  const moment = parseMoment(value);
  if (isChecked(field) !== undefined && !field.matches('[aria-readonly=true]')) return writeChecked(field, value);
  if (is(field, 'select')) return writeSelect(field, value);
  const opensDialog = /^(dialog|grid)$/.test(field.ariaHasPopup ?? '');
  const select = customSelectOf(field);
  if (select && !(moment && opensDialog)) return writeCustomSelect(select, value, watch);
  if (moment && segmentsAround(field).length > 1) return writeSegments(field, moment);
  if (moment && (isLine(field) || opensDialog || (is(field, 'button') && field.labels.length)))
    return writeMoment(field, moment, watch);
  if (isLine(field) && field.readOnly && getComputedStyle(field).cursor === 'pointer')
    return writeCustomSelect(field, value, watch);
  if (field.matches('[readonly],[aria-readonly=true]')) throw new Error(`${quote(field)} is read-only.`);
  if (isEditorInput(field)) return writeCode(field, value);
  if (isLine(field) && field.autocomplete === 'off') return writeSuggesting(field, value, watch);
  if (isTextField(field)) return writeText(field, value);
  if (isEditor(field)) return field.role === 'spinbutton' ? writeSegment(field, value) : writeRichText(field, value);
  if (/^(slider|spinbutton)$/.test(roleOf(field))) return writeSlider(field, value, watch);
  throw new Error(`${quote(field)} is not a field. Use page_click.`);
}
