// Select, tag and date libraries put the real field out of sight, and draw a replica beside it or around it.
import { is, isRendered } from './rendered-tree.ts';

const CHOOSER = '[role=combobox],[role=listbox],[aria-haspopup=listbox]';
const NAMED_FIELD = ':is(input,select,textarea)[name]:not([type=search])';

/** The elements that show this field's value in its place. None for a field that shows its own. */
export function replicasOf(field: Element): Element[] {
  if (!is(field, 'input', 'select', 'textarea') || !isOutOfSight(field)) return [];
  const values = is(field, 'select') ? Array.from(field.selectedOptions, ({ label }) => label) : [field.value];
  const isReplica = (element: Element | null): element is Element =>
    !!element &&
    !is(element, 'label') &&
    !has(element, NAMED_FIELD) &&
    (has(element, `${CHOOSER},input,[contenteditable]`) ||
      values.some((value) => value.trim() && element.textContent?.includes(value.trim())));
  const wrapper = field.parentElement?.closest(CHOOSER);
  if (wrapper) return [wrapper];
  const [before, after] = [field.previousElementSibling, field.nextElementSibling];
  return [after, before].filter(isReplica).slice(0, 1);
}

const has = (element: Element, selector: string): boolean =>
  element.matches(selector) || !!element.querySelector(selector);

const isOutOfSight = (field: Element): boolean =>
  field.ariaHidden === 'true' ||
  field.getAttribute('tabindex') === '-1' ||
  !isRendered(field) ||
  field.clientWidth <= 2;
