import { create } from '../base/create-element.ts';
import { isShape, type Child } from './shape.ts';

/** A place in the DOM: in `parent`, everything up to and including `after` is finished. */
export interface Place {
  parent: Element;
  after: ChildNode | null;
}

const LONG_TABLE_GROUPS = 16;

const signatures = new WeakMap<Node, string>();

/**
 * Makes what follows a place match `children`, keeping every node that already does. Further places lie inside the
 * element that comes next, which the first child continues.
 */
export function patch(children: Child[], [place, ...inner]: Place[]): void {
  const { parent, after } = place!;
  let node = after ? after.nextSibling : parent.firstChild;
  let rest = after ? children.filter((child) => !(isShape(child) && child.heading)) : children;
  if (inner[0]) {
    const [continued] = rest;
    if (isShape(continued)) continued.element = inner[0].parent;
    patch(isShape(continued) ? continued.children : [], inner);
    node = inner[0].parent.nextSibling;
    rest = rest.slice(1);
  }
  for (const child of rest) {
    const wanted = reconcile(child, node);
    if (!node) parent.append(wanted);
    else if (wanted !== node) node.replaceWith(wanted);
    node = wanted.nextSibling;
  }
  while (node) {
    const stale = node;
    node = node.nextSibling;
    stale.remove();
  }
  // For the style sheet, where `:has()` would restyle the whole table with each new row.
  if (parent.localName === 'table') parent.toggleAttribute('data-long', parent.childElementCount > LONG_TABLE_GROUPS);
  if (parent instanceof HTMLOListElement) fitNumbers(parent);
}

/** Numbers hang in the list's padding, which holds two digits. Any more would be cut off. */
function fitNumbers(list: HTMLOListElement): void {
  const digits = `${list.start + list.childElementCount - 1}`.length;
  list.style.paddingInlineStart = digits > 2 ? `${digits + 1}ch` : '';
}

function reconcile(child: Child, node: ChildNode | null): ChildNode {
  if (!isShape(child)) {
    if (!(node instanceof Text)) return new Text(child);
    // Appending, unlike assigning, leaves a selection where it is.
    if (!child.startsWith(node.data)) node.data = child;
    else if (child.length > node.length) node.appendData(child.slice(node.length));
    return node;
  }
  const signature = child.tag + JSON.stringify(child.attributes);
  let element = node as Element;
  if (!node || signatures.get(node) !== signature) {
    element = create(child.tag as 'div', child.attributes);
    signatures.set(element, signature);
    child.fill?.(element as HTMLElement);
  }
  child.element = element;
  if (!child.fill) patch(child.children, [{ parent: element, after: null }]);
  return element;
}
