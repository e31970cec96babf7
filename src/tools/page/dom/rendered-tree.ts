// The tree as it is rendered: through open shadow roots, slots and same-origin frames.
// A frame has its own classes, so nothing here uses `instanceof`.
import { isVisible } from './visibility.ts';

export type View = Window & typeof globalThis;

export function is<Tag extends keyof HTMLElementTagNameMap>(
  element: Element | null | undefined,
  ...tags: Tag[]
): element is HTMLElementTagNameMap[Tag] {
  return tags.includes(element?.localName as Tag);
}

export const isElement = (node: Node): node is Element => node.nodeType === node.ELEMENT_NODE;
export const isText = (node: Node): node is Text => node.nodeType === node.TEXT_NODE;
export const viewOf = (element: Element): View => element.ownerDocument.defaultView ?? window;
export const rootOf = (node: Node): Document | ShadowRoot => node.getRootNode() as Document | ShadowRoot;

export function parentOf(node: Element | Text): Element | null {
  return (
    node.assignedSlot ??
    node.parentElement ??
    (node.parentNode as ShadowRoot | null)?.host ??
    node.ownerDocument.defaultView?.frameElement ??
    null
  );
}

export function childrenOf(element: Element): Node[] {
  if (is(element, 'slot') && element.assignedNodes().length) return element.assignedNodes();
  const children: Node[] = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  if (is(element, 'details') && !element.open) return children.filter((child) => is(child as Element, 'summary'));
  return children;
}

export function findAncestor(element: Element | null, test: (element: Element) => boolean): Element | undefined {
  for (; element; element = parentOf(element)) if (test(element)) return element;
}

export const closest = (element: Element, selector: string): Element | undefined =>
  findAncestor(element, (ancestor) => ancestor.matches(selector));

export const contains = (outer: Element, inner: Element): boolean =>
  !!findAncestor(inner, (ancestor) => ancestor === outer);

export const isRendered = isVisible;

/** An element of a frame that has since been removed or reloaded still calls itself connected. */
export const isOnPage = (element: Element): boolean => element.isConnected && !!element.ownerDocument.defaultView;

export function focusedElement(root: Document | ShadowRoot = document): Element | null {
  const active = root.activeElement;
  const inner = is(active, 'iframe') ? active.contentDocument : active?.shadowRoot;
  return (inner && focusedElement(inner)) ?? active;
}

/** The elements that an attribute such as `aria-labelledby` points at. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => rootOf(element).getElementById(id) ?? []);
}

/** Where a frame's content starts, in the coordinates of the window around it. */
export function frameOrigin(frame: Element): { x: number; y: number } {
  const { x, y } = frame.getBoundingClientRect();
  return { x: x + frame.clientLeft, y: y + frame.clientTop };
}

/** Read through the prototype, because a field named "elements" hides the form's own property. */
export const fieldsOf = (form: HTMLFormElement): HTMLInputElement[] =>
  [...Reflect.get(HTMLFormElement.prototype, 'elements', form)] as HTMLInputElement[];
