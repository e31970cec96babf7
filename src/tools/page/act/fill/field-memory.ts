// What a field held at one moment, and how to make it hold that again.
import { nextTask } from '../../dom/next-task.ts';
import { is, isOnPage, rootOf } from '../../dom/rendered-tree.ts';
import { isChecked, isEditor, isTextField, roleOf } from '../../dom/roles.ts';
import type { Watch } from '../../dom/settle.ts';
import { announceInput } from '../announce-input.ts';
import { offerKey } from '../keyboard.ts';
import { click } from '../pointer/click.ts';
import { reach } from '../target.ts';
import { radioGroup } from './checkable.ts';
import { shownChoices, writeCustomSelect } from './custom-select.ts';
import { wasPicked } from './date-picker.ts';
import { isFileInput } from './file-input.ts';
import { selectOptions } from './select.ts';
import { writeSlider } from './slider.ts';
import { typeText } from './text-field.ts';
import { customSelectOf } from './write-field.ts';

export interface Memory {
  /** The field, or the one that the page has since drawn in its place. */
  field(): Element;
  /** Whether the field holds now what it held then. */
  holds(): boolean;
  /** False while it cannot be put back yet, as when a select's options are loading. */
  isReady(): boolean;
  /** Absent where the page offers no way back. */
  restore?(watch: Watch): unknown;
}

type Kind<Field> = (field: () => Field) => Pick<Memory, 'holds' | 'restore'> & Partial<Memory>;

export function remember(original: Element): Memory {
  const field = follow(original);
  const { holds, restore, isReady = () => true } = kindOf(original)(field as () => never);
  const isUsable = (): boolean => isOnPage(field()) && !field().matches(':disabled');
  return { field, holds: () => isOnPage(field()) && holds(), isReady: () => isUsable() && isReady(), restore };
}

/** A page that reloads a field often replaces its element, and gives the new one the same id or name. */
function follow(field: Element): () => Element {
  const root = rootOf(field);
  const attribute = field.id ? 'id' : 'name';
  return () => {
    const key = field.getAttribute(attribute);
    if (field.isConnected || !key) return field;
    const namesakes = root.querySelectorAll(`${field.localName}[${attribute}="${CSS.escape(key)}"]`);
    return namesakes.length === 1 ? namesakes[0]! : field;
  };
}

function kindOf(field: Element): Kind<never> {
  if (isChecked(field) !== undefined) return roleOf(field) === 'radio' ? radio : checkbox;
  if (is(field, 'select')) return select;
  if (isFileInput(field)) return files;
  if (customSelectOf(field)) return customSelect;
  if (isTextField(field)) return text;
  if (field.role === 'slider') return slider;
  return isEditor(field) && field.role !== 'spinbutton' ? richText : oneWay;
}

const toggle = (field: Element): Promise<void> => click(field, reach(field));

const checkbox: Kind<Element> = (field) => {
  const checked = isChecked(field());
  return { holds: () => isChecked(field()) === checked, restore: () => toggle(field()) };
};

const radio: Kind<Element> = (field) => {
  const chosenNow = (): Element | undefined => radioGroup(field()).find(isChecked);
  const chosen = chosenNow();
  const holds = (): boolean => chosenNow() === chosen;
  if (chosen) return { holds, restore: () => toggle(chosen) };
  // A framework would not notice its radio group being emptied, so only a plain input is cleared. Frameworks are
  // recognised by the properties that they put on the element.
  const canClear = is(field(), 'input') && !Object.keys(field()).length;
  return { holds, restore: canClear ? () => ((chosenNow() as HTMLInputElement).checked = false) : undefined };
};

/** Options are known by value and label, because the page may have rebuilt them. */
const select: Kind<HTMLSelectElement> = (field) => {
  const keyOf = ({ value, label }: HTMLOptionElement): string => (value ? `${value}\n${label}` : '');
  const chosenNow = (): string[] => Array.from(field().selectedOptions, keyOf);
  const chosen = chosenNow();
  const options = (): (HTMLOptionElement | undefined)[] =>
    chosen.map((key) => [...field().options].find((option) => keyOf(option) === key));
  return {
    holds: () => chosenNow().join() === chosen.join(),
    isReady: () => options().every(Boolean),
    restore: () => selectOptions(field(), options() as HTMLOptionElement[]),
  };
};

const text: Kind<HTMLInputElement> = (field) => {
  const { value } = field();
  const restore = async (watch: Watch): Promise<void> => {
    if (field().readOnly) return;
    typeText(field(), value);
    if (!wasPicked(field())) return;
    // A picker that does not accept the text puts its own back on being left.
    await nextTask();
    offerKey('Enter', field());
    field().blur();
    await watch.settled();
  };
  return { holds: () => field().value === value, restore };
};

const slider: Kind<Element> = (field) => {
  const value = field().ariaValueNow;
  return { holds: () => field().ariaValueNow === value, restore: (watch) => writeSlider(field(), value ?? '', watch) };
};

/** A page may have uploaded a file as soon as it was given it, so that cannot be taken back. */
const files: Kind<HTMLInputElement> = (field) => {
  const { value } = field();
  return { holds: () => field().value === value };
};

const oneWay: Kind<Element> = (field) => {
  const looks = (): string => `${field().textContent} ${field().getAttribute('style')}`;
  const before = looks();
  return { holds: () => looks() === before };
};

const richText: Kind<Element> = (field) => {
  const markup = field().innerHTML;
  const content = Array.from(field().childNodes, (node) => node.cloneNode(true));
  const restore = (): void => {
    field().replaceChildren(...content.map((node) => node.cloneNode(true)));
    announceInput(field());
  };
  return { holds: () => field().innerHTML === markup, restore };
};

const customSelect: Kind<Element> = (field) => {
  const select = (): Element => customSelectOf(field()) ?? field();
  const choiceNow = (): string => shownChoices(select()).sort().join(', ');
  const choice = choiceNow();
  const canRestore = isTextField(field()) || (choice && !field().hasAttribute('data-placeholder'));
  return {
    holds: () => choiceNow() === choice,
    restore: canRestore ? (watch) => writeCustomSelect(select(), choice, watch) : undefined,
  };
};
