// Picks the way to write a field by its kind.
import { is } from '../../dom/rendered-tree.ts';
import { isChecked, isEditor, isTextField } from '../../dom/roles.ts';
import type { Watch } from '../../dom/settle.ts';
import { quote } from '../../read/names.ts';
import { checkNeedsNoGesture } from '../activation.ts';
import { writeChecked } from './checkable.ts';
import { writeRichText } from './rich-text.ts';
import { writeCustomSelect, writeSelect } from './select.ts';
import { writeText } from './text-field.ts';
import type { Kept } from './kept.ts';

export async function write(field: Element, value: string, watch: Watch): Promise<Kept> {
  checkNeedsNoGesture(field);
  if (field.matches('[readonly]:not([role=combobox]),[aria-readonly=true]'))
    throw new Error(`${quote(field)} is read-only.`);
  if (isChecked(field) !== undefined) return writeChecked(field, value);
  if (is(field, 'select')) return writeSelect(field, value);
  if (isTextField(field) && !field.readOnly) return writeText(field, value);
  if (isEditor(field)) return writeRichText(field, value);
  if (field.role === 'combobox' || field.ariaHasPopup === 'listbox') return writeCustomSelect(field, value, watch);
  throw new Error(
    `${quote(field)} is not a field. Use ${field.role === 'slider' ? 'page_press with arrow keys' : 'page_click'}.`,
  );
}
