import { fold } from '../../dom/page-text.ts';
import { optionsOf } from '../../read/control-state.ts';
import { announceInput } from '../announce-input.ts';
import { focus } from '../pointer/click.ts';
import { choose } from './choose-option.ts';
import type { Kept } from './kept.ts';

export function writeSelect(select: HTMLSelectElement, value: string): Kept {
  const options = optionsOf(select).filter((option) => !option.matches(':disabled'));
  const isList = select.multiple && !options.some((option) => fold(option.label) === fold(value));
  const names = isList ? value.split(',').filter((name) => name.trim()) : [value];
  const chosen = names.map((name) => choose(select, options, name, (option) => option.label));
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
