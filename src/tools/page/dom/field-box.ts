// A custom select or tag input is a bare input inside a box. What has been chosen shows in the box, beside the input.
import { childrenOf, is, isElement, isRendered, parentOf } from './rendered-tree.ts';
import { replicasOf } from './replicas.ts';
import { isLineEditor, isStandIn } from './roles.ts';

const MAX_LEVELS = 5;
const OTHER_FIELD = 'label,input:not([type=hidden]),select,textarea,[role=combobox]';

/** What the visitor takes for the field: the field itself if it has a border, or else the box drawn around it. */
export function boxOf(field: Element): Element {
  // A select that is laid over its box, as a cover that takes the clicks, holds nothing itself.
  if (field.role === 'combobox' && !is(field, 'input') && getComputedStyle(field).position === 'absolute')
    return parentOf(field) ?? field;
  let box = field;
  const isLine = is(field, 'input') || isLineEditor(field);
  for (let level = 0; isLine && level < MAX_LEVELS && !hasBorder(box); level++) {
    const parent = parentOf(box);
    if (!parent || parent.matches('form,body,td') || holdsOther(parent, field)) break;
    // The first boxes may hold rows of tags. One that is much taller than those is the page's layout.
    if (level > 1 && parent.clientHeight > box.getBoundingClientRect().height + 32) break;
    box = parent;
  }
  return box;
}

/** A border that is clipped away, as that of an input kept for screen readers, does not count. */
export function hasBorder(element: Element): boolean {
  if (is(element, 'input') && element.parentElement?.clientWidth === 1) return false;
  const { borderBottomWidth, borderBottomStyle, boxShadow } = getComputedStyle(element);
  return (borderBottomStyle !== 'none' && parseFloat(borderBottomWidth) > 0) || boxShadow !== 'none';
}

function holdsOther(parent: Element, field: Element): boolean {
  const isOther = (other: Element): boolean =>
    other !== field && !other.contains(field) && isRendered(other) && !isStandIn(other);
  return childrenOf(parent)
    .filter(isElement)
    .some((child) =>
      [child, ...child.querySelectorAll(OTHER_FIELD)].some((it) => it.matches(OTHER_FIELD) && isOther(it)),
    );
}

/** The hidden native field that a library has replaced with this control, and keeps up to date for the form. */
export function originalOf(control: Element): HTMLInputElement | HTMLSelectElement | undefined {
  let part: Element | null = control;
  for (let level = 0; part && level <= MAX_LEVELS; level++, part = part.parentElement) {
    const field: Element | null = part.previousElementSibling;
    if (is(field, 'select', 'input') && field.type !== 'hidden' && replicasOf(field).includes(part)) return field;
  }
}
