// Picks the way to write a field by its kind.
import { boxOf } from '../../dom/field-box.ts';
import { labelsOf } from '../../dom/labels.ts';
import { closest, is, isRendered } from '../../dom/rendered-tree.ts';
import {
  CONTROL,
  isChecked,
  isChooser,
  isEditor,
  isLineEditor,
  isSliderHandle,
  isTextField,
  roleOf,
} from '../../dom/roles.ts';
import type { Watch } from '../../dom/settle.ts';
import { quote } from '../../read/names.ts';
import { writeChecked } from './checkable.ts';
import { writeCustomSelect } from './custom-select.ts';
import { segmentsAround, writeMoment, writeSegment, writeSegments } from './date-picker.ts';
import { formatMoment, parseMoment } from './dates.ts';
import { writeEditorTags } from './editor-tags.ts';
import type { Kept } from './kept.ts';
import { isEditorInput, writeCode, writeRichText } from './rich-text.ts';
import { writeSelect } from './select.ts';
import { writeSlider } from './slider.ts';
import { writeSuggesting } from './suggesting-field.ts';
import { takesTags } from './tags.ts';
import { writeText } from './text-field.ts';

const MAX_SELECT_HEIGHT = 120;

/** The select that an element is or is a part of, if a library draws it. */
export function customSelectOf(field: Element): Element | undefined {
  if (isChooser(field)) return field;
  if (!field.matches(CONTROL)) return selectWithNoRole(field);
  if (is(field, 'button') && field.parentElement?.ariaHasPopup === 'listbox') return field;
  if (!isLine(field)) return;
  const around = !field.matches('[aria-controls]') && closest(field, '[role=combobox]');
  const isSearch =
    boxOf(field) !== field && (field.tabIndex < 0 || getComputedStyle(boxOf(field)).cursor === 'pointer');
  return around || (isSearch || takesTags(field) ? field : undefined);
}

/** A small box that takes the focus, and has an arrow after its words. */
function selectWithNoRole(part: Element): Element | undefined {
  const box = closest(part, '[tabindex="0"]');
  const isLike = box && !box.role && !isSliderHandle(box) && box.clientHeight < MAX_SELECT_HEIGHT;
  return isLike && box.lastElementChild?.matches('svg,i,:has(svg,i)') ? box : undefined;
}

/** What can only be clicked. Other things that are no field show that only when they are written to. */
export function isOnlyForClicking(element: Element): boolean {
  const mayHoldValue = customSelectOf(element) || element.ariaHasPopup || labelsOf(element).length;
  return /^(button|link|tab|menuitem)$/.test(roleOf(element)) && element.matches(CONTROL) && !mayHoldValue;
}

/** A field for one line of any text, which is what libraries build their pickers on. */
const isLine = (field: Element): field is HTMLInputElement => is(field, 'input') && /^(text|search)$/.test(field.type);

export async function write(field: Element, value: string, watch: Watch): Promise<Kept> {
  const moment = parseMoment(value);
  if (isChecked(field) !== undefined && !field.matches('[aria-readonly=true]')) return writeChecked(field, value);
  if (is(field, 'select')) return writeSelect(field, value);
  if (roleOf(field) === 'slider' && field.hasAttribute('readonly')) return writeSlider(field, value, watch);
  const inputs = [...field.querySelectorAll('input')].filter((input) => isLine(input) && isRendered(input));
  if (moment && isChooser(field) && inputs.length === 1 && field.ariaHasPopup !== 'listbox')
    return writeMoment(inputs[0]!, value, watch);
  const opensDialog = /^(dialog|grid)$/.test(field.ariaHasPopup ?? '');
  const select = customSelectOf(field);
  if (select && !(moment && (opensDialog || !isChooser(select)))) return writeCustomSelect(select, value, watch);
  if (moment && segmentsAround(field).length > 1) return writeSegments(field, moment);
  if (moment && (isLine(field) || opensDialog || (is(field, 'button') && field.labels.length)))
    return writeMoment(field, value, watch);
  if (select || (isLine(field) && field.readOnly && getComputedStyle(field).cursor === 'pointer'))
    return writeCustomSelect(select ?? field, value, watch);
  if (field.matches('[readonly],[aria-readonly=true]')) throw new Error(`${quote(field)} is read-only.`);
  if (isEditorInput(field)) return writeCode(field, value);
  if (isLine(field) && (field.autocomplete === 'off' || boxOf(field) !== field))
    return writeSuggesting(field, value, watch);
  if (isTextField(field)) return writeText(field, moment && field.type === 'date' ? formatMoment(moment) : value);
  if (isLineEditor(field) && takesTags(field)) return writeEditorTags(field as HTMLElement, value, watch);
  if (isEditor(field)) return field.role === 'spinbutton' ? writeSegment(field, value) : writeRichText(field, value);
  if (/^(slider|spinbutton)$/.test(roleOf(field))) return writeSlider(field, value, watch);
  // A select whose list has a search field may call that list a dialog.
  if (opensDialog && field.hasAttribute('aria-labelledby')) return writeCustomSelect(field, value, watch);
  throw new Error(`${quote(field)} is not a field. Use page_click.`);
}
