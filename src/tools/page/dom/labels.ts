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

/** The label of a field that has none of its own: that of the custom element around it, or one that stands beside it. */
export function captionOf(field: Element): Element | undefined {
  if (!is(field, 'input', 'select', 'textarea')) return;
  const { host } = rootOf(field) as ShadowRoot;
  const beside = /^(checkbox|radio)$/.test(field.type)
    ? field.nextElementSibling
    : (field.previousElementSibling ?? field.parentElement?.previousElementSibling);
  return is(beside, 'label') && !beside.control ? beside : host && labelsOf(host)[0];
}
