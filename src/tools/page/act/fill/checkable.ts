// Checkboxes, switches and radios.
import { isOffLimits } from '../../dom/marks.ts';
import { fold } from '../../dom/page-text.ts';
import { is, rootOf } from '../../dom/rendered-tree.ts';
import { isChecked, roleOf } from '../../dom/roles.ts';
import { nameOf, quote } from '../../read/names.ts';
import { click } from '../pointer/click.ts';
import { reach } from '../target.ts';
import { choose } from './choose-option.ts';
import type { Kept } from './kept.ts';

const YES = /^(true|yes|on|checked|check|selected|1)$/;
const NO = /^(false|no|off|unchecked|uncheck|0|)$/;

/** The control that a value is meant for: in a radio group, the one that the value names. */
export function fieldFor(element: Element, value: string): Element {
  if (roleOf(element) !== 'radio') return element;
  const group = radioGroup(element);
  const named = group.find((radio) => fold(nameOf(radio)) === fold(value));
  if (named || YES.test(fold(value)) || NO.test(fold(value))) return named ?? element;
  return choose(element, group, value, nameOf);
}

export const meansChecked = (field: Element, value: string): boolean =>
  fold(value) === fold(nameOf(field)) || !NO.test(fold(value));

export async function writeChecked(field: Element, value: string): Promise<Kept> {
  const isRadio = roleOf(field) === 'radio';
  const isNamed = fold(value) === fold(nameOf(field));
  const wanted = meansChecked(field, value);
  if (wanted && !isRadio && !isNamed && !YES.test(fold(value))) throw new Error(`${quote(field)} needs true or false.`);
  const previous = isChecked(field);
  if (isRadio && previous && !wanted) throw new Error(`To clear ${quote(field)}, choose another option.`);
  if (previous !== wanted) await click(field, reach(field));
  return () => isChecked(field) === wanted;
}

export function radioGroup(radio: Element): Element[] {
  const group = is(radio, 'input')
    ? [...rootOf(radio).querySelectorAll<HTMLInputElement>('input[type=radio]')].filter(
        (other) => other === radio || (radio.name && other.name === radio.name && other.form === radio.form),
      )
    : [...(radio.closest('[role=radiogroup]')?.querySelectorAll('[role=radio]') ?? [radio])];
  return group.filter((member) => !isOffLimits(member));
}
