import { fold } from '../../dom/page-text.ts';
import { optionsOf } from '../../read/control-state.ts';
import { announceInput } from '../announce-input.ts';
import { focus } from '../pointer/click.ts';
import { choose } from './choose-option.ts';
import type { Kept } from './kept.ts';

/** The options that a value names. Throws if there is no such option. */
export function optionsFor(select: HTMLSelectElement, value: string): HTMLOptionElement[] {
  const options = optionsOf(select).filter((option) => !option.matches(':disabled'));
  const isList = select.multiple && !options.some((option) => fold(option.label) === fold(value));
  const names = isList ? value.split(',').filter((name) => name.trim()) : [value];
  return names.map((name) => choose(select, options, name, (option) => option.label));
}

export function writeSelect(select: HTMLSelectElement, value: string): Kept {
  const chosen = optionsFor(select, value);
  selectOptions(select, chosen);
  return () =>
    select.selectedOptions.length === new Set(chosen).size &&
    [...select.selectedOptions].every((selected) => chosen.some((option) => option.value === selected.value));
}

export function selectOptions(select: HTMLSelectElement, options: HTMLOptionElement[]): void {
  focus(select);
  select.selectedIndex = -1;
  for (const option of options) option.selected = true;
  announceInput(select);
}
