import { hitTest } from './hit-test.ts';
import { contains, is, isRendered } from './rendered-tree.ts';

const LAYER_ROLES = /^(dialog|alertdialog|menu|listbox|alert|status)$/;

/** Something that can lie over the page. */
export const isLayer = (element: Element): boolean =>
  is(element, 'dialog') || element.ariaModal === 'true' || LAYER_ROLES.test(element.role ?? '');

/** The modal on top. Sites leave closed ones in the page, so `aria-modal` counts only if a pointer can reach it. */
export function findModal(layers: Element[]): Element | undefined {
  const modals = layers.filter(
    (layer) => layer.ownerDocument === document && layer.matches(':modal,[aria-modal=true]') && isRendered(layer),
  );
  return modals.findLast(isOnTop) ?? modals.findLast((modal) => modal.matches(':modal'));
}

/** A modal's own menus and notices are often rendered outside it. */
export const isReachable = (layer: Element, modal: Element): boolean => contains(modal, layer) || isOnTop(layer);

/** Component libraries make a dialog or menu modal by hiding the rest from screen readers and from the pointer. */
export function isBlockedByLibrary(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.ariaHidden !== 'true') return false;
  const { body } = element.ownerDocument;
  return element.parentElement === body || (style.pointerEvents === 'none' && body.style.pointerEvents === 'none');
}

const isOnTop = (layer: Element): boolean => !!hitTest(layer).point;
