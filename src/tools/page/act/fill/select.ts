import { fold } from '../../dom/page-text.ts';
import type { Watch } from '../../dom/settle.ts';
import { optionsOf, valueOf } from '../../read/control-state.ts';
import { nameOf, quote } from '../../read/names.ts';
import { scan } from '../../read/scan.ts';
import { announceInput } from '../announce-input.ts';
import { click, focus } from '../pointer.ts';
import { needsConfirming, reach } from '../target.ts';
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

export const shownChoice = (select: Element): string => valueOf(select) ?? nameOf(select);

export async function writeCustomSelect(select: Element, value: string, watch: Watch): Promise<Kept> {
  if (select.ariaExpanded !== 'true') await click(select, reach(select));
  await watch.settled(() => !!select.ownerDocument.querySelector('[role=option]'));
  const { lines } = await scan('page');
  const list = select.getAttribute('aria-controls');
  const all = lines
    .filter((line) => line.state !== undefined && line.element.role === 'option')
    .map((line) => line.element);
  const own = all.filter((option) => list && option.closest(`#${CSS.escape(list)}`));
  const option = choose(select, own.length ? own : all, value, nameOf);
  if (needsConfirming(option) && !needsConfirming(select)) {
    throw new Error(`${quote(option)} needs the visitor's approval. Choose it with page_click.`);
  }
  const label = nameOf(option);
  await click(option, reach(option));
  await watch.settled();
  return () => {
    const shown = fold(shownChoice(select));
    return !!shown && (shown.includes(fold(label)) || fold(label).includes(shown));
  };
}
