// What the page says about one field, and which fields stand around it.
import { labelsOf } from '../dom/labels.ts';
import {
  captionAbove,
  columnHeaderOf,
  FIELD,
  hasLetters,
  textAfter,
  textsBefore,
  wordsIn,
} from '../dom/nearby-text.ts';
import { closest, referencedBy, rootOf } from '../dom/rendered-tree.ts';
import { cachedPerRoot } from '../dom/root-cache.ts';
import { meaningOf, namesSecret, type Meaning } from './caption-meaning.ts';

const SHOWN_ATTRIBUTES = ['aria-label', 'label', 'placeholder', 'title'];
const MARKUP_ATTRIBUTES = ['name', 'id', 'formcontrolname', 'data-testid'];
const TOGGLE = 'button,[role=button],a';

const indexed = (fields: Element[]): { fields: Element[]; positions: Map<Element, number> } => ({
  fields,
  positions: new Map(fields.map((field, index) => [field, index])),
});
const fieldsIn = cachedPerRoot((root) => indexed([...root.querySelectorAll(FIELD)]));
const componentFieldsIn = cachedPerRoot((root) =>
  indexed([...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot?.querySelector(FIELD) ?? [])),
);

/**
 * What a field's own label, caption or name says that it is. Any of them can make it a secret; short of that, what the
 * visitor reads counts before what the markup says.
 */
export function meaningOfField(field: Element): Meaning | undefined {
  const carriers = [field, componentOf(field)].filter((element) => !!element);
  const attributes = (names: string[]): string[] =>
    carriers.flatMap((element) => names.map((name) => element.getAttribute(name) ?? '')).filter(hasLetters);
  const labels = labelTextsOf(field);
  const captions = labels.length || field.ariaLabel ? labels : captionsOf(field);
  const meanings = [...captions, ...attributes(SHOWN_ATTRIBUTES), ...attributes(MARKUP_ATTRIBUTES)].map(meaningOf);
  // A class or a data attribute may be there for any reason, so it counts only if it names a secret.
  const hooks = meaningOf(
    [...field.classList, ...Object.values((field as HTMLElement).dataset)].join(' ').slice(0, 200),
  );
  return (
    [...meanings, hooks].find(namesSecret) ?? meanings.find((meaning) => meaning === 'card') ?? meanings.find(Boolean)
  );
}

export const labelTextsOf = (field: Element): string[] =>
  [field, componentOf(field)]
    .flatMap((element) => (element ? [...labelsOf(element), ...referencedBy(element, 'aria-labelledby')] : []))
    .map(wordsIn)
    .filter(hasLetters);

function captionsOf(field: Element): string[] {
  const header = columnHeaderOf(field) ?? captionAbove(field);
  const [before] = textsBefore(field).texts;
  // A cell may have a caption of its own, besides its column's.
  const isBeforeOwn = !header || field.closest('td')?.textContent?.includes(before?.trim() ?? '');
  return [isBeforeOwn && before, textAfter(field), header && wordsIn(header)].filter(
    (text) => typeof text === 'string',
  );
}

/** The meanings of texts that are about a field without being its name: help, instructions, its group's heading. */
export function meaningsAround(field: Element): (Meaning | undefined)[] {
  const group = closest(field, 'fieldset,[role=group]');
  const described = [...referencedBy(field, 'aria-describedby'), ...(group?.querySelectorAll(':scope>legend') ?? [])];
  return [...described.map(wordsIn), group?.ariaLabel ?? '', ...textsBefore(field).texts].map(meaningOf);
}

/** A "Hide password" button gives away a password that was shown before anything was watching. */
export function hasRevealButton(field: Element): boolean {
  const next = field.nextElementSibling;
  const button = next?.matches(TOGGLE) ? next : next?.querySelector(FIELD) ? null : next?.querySelector(TOGGLE);
  if (!button) return false;
  const words = `${button.ariaLabel ?? ''} ${button.getAttribute('title') ?? ''} ${wordsIn(button)}`.trim();
  const hasEye = button.matches('[class*=eye]') || !!button.querySelector('[class*=eye]');
  return hasEye || /^hide$/i.test(words) || (button.matches('[type=button]') && meaningOf(words) === 'secret');
}

/** The field with up to `reach` fields of the same form on each side, in order. */
export function fieldsAround(field: Element, reach: number): Element[] {
  const component = componentOf(field);
  const { fields, positions } = component ? componentFieldsIn(rootOf(component)) : fieldsIn(rootOf(field));
  const position = positions.get(field) ?? 0;
  const form = closest(field, 'form');
  const near = fields.slice(Math.max(position - reach, 0), position + reach + 1);
  return near.includes(field) ? near.filter((other) => closest(other, 'form') === form) : [field];
}

/** The custom element that wraps this field alone, and so carries its label. */
function componentOf(field: Element): Element | undefined {
  const root = rootOf(field);
  return 'host' in root && fieldsIn(root).fields.length === 1 ? root.host : undefined;
}
