import { is, rootOf } from './rendered-tree.ts';

interface Index {
  labels: Map<Element, Element[]>;
  changes: MutationObserver;
}

const indexes = new WeakMap<Node, Index>();

/** `element.labels` searches the whole document each time, so one index serves until the document changes. */
export function labelsOf(element: Element): Element[] {
  const root = rootOf(element);
  if (indexes.get(root)?.changes.takeRecords().length) dropIndex(root);
  return (indexes.get(root) ?? buildIndex(root)).labels.get(element) ?? [];
}

function buildIndex(root: Document | ShadowRoot): Index {
  const index: Index = { labels: new Map(), changes: new MutationObserver(() => dropIndex(root)) };
  for (const label of root.querySelectorAll('label')) {
    const { control } = label;
    if (control) index.labels.set(control, [...(index.labels.get(control) ?? []), label]);
  }
  index.changes.observe(root, { subtree: true, childList: true, attributeFilter: ['id', 'for'] });
  indexes.set(root, index);
  return index;
}

function dropIndex(root: Node): void {
  indexes.get(root)?.changes.disconnect();
  indexes.delete(root);
}

/** A label that stands beside a field without being tied to it: after a box to tick, before anything else. */
export function captionOf(field: Element): Element | undefined {
  if (!is(field, 'input', 'select', 'textarea')) return;
  const caption = /^(checkbox|radio)$/.test(field.type)
    ? field.nextElementSibling
    : (field.previousElementSibling ?? field.parentElement?.previousElementSibling);
  return is(caption, 'label') && !caption.control ? caption : undefined;
}
