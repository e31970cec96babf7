import { is, rootOf } from './rendered-tree.ts';
import { cachedPerRoot } from './root-cache.ts';

const labelsIn = cachedPerRoot((root) => {
  const labels = new Map<Element, Element[]>();
  for (const label of root.querySelectorAll('label')) {
    // A library may point a label at a control that it draws, which the browser does not take for one.
    const control = label.control ?? root.getElementById(label.htmlFor);
    if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
  }
  return labels;
});

/** Like `element.labels`, which searches the whole document each time. */
export const labelsOf = (element: Element): Element[] => labelsIn(rootOf(element)).get(element) ?? [];

/** A label that stands beside a field without being tied to it: after a box to tick, before anything else. */
export function captionOf(field: Element): Element | undefined {
  if (!is(field, 'input', 'select', 'textarea')) return;
  const caption = /^(checkbox|radio)$/.test(field.type)
    ? field.nextElementSibling
    : (field.previousElementSibling ?? field.parentElement?.previousElementSibling);
  return is(caption, 'label') && !caption.control ? caption : undefined;
}
