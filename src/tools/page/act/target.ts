// The checks that come before any action.
import { boxOf } from '../dom/field-box.ts';
import { hitTest, type Point } from '../dom/hit-test.ts';
import { labelsOf } from '../dom/labels.ts';
import { CONFIRM, isOffLimits } from '../dom/marks.ts';
import { isLayer, isReachable } from '../dom/modal.ts';
import { closest, contains, findAncestor, is, isOnPage, isRendered, parentOf } from '../dom/rendered-tree.ts';
import { endFlashes, flash, highlight } from '../dom/ring.ts';
import { CONTROL, isChooser, isDisabled, isOperatedByLabel, isTextField, roleOf } from '../dom/roles.ts';
import { poll } from '../dom/settle.ts';
import { formSubmittedBy } from '../navigation/destination.ts';
import { findElement } from '../read/lookup.ts';
import { quote } from '../read/names.ts';
import { receiverOf } from './pointer/click.ts';

const ARRIVAL_MS = 2000;

export const needsConfirming = (...elements: (Element | undefined)[]): boolean =>
  elements
    .flatMap((element) => (element ? [element, ...labelsOf(element), formSubmittedBy(element)] : []))
    .some((part) => part && closest(part, CONFIRM));

/** What the visitor sees of a control: itself, or the label that is shown in its place. */
export function surfaceOf(element: Element): Element {
  const { width, right } = element.getBoundingClientRect();
  if (is(element, 'input') && (isChooser(element) || (isTextField(element) && width <= 2))) return boxOf(element);
  if (width > 2 && right > 0 && isRendered(element)) return element;
  if (!isOperatedByLabel(element)) return element;
  const dropZone = element.matches('[type=file]') ? element.parentElement : undefined;
  return labelsOf(element).find(isRendered) ?? dropZone ?? element;
}

export function checkUsable(element: Element): void {
  if (!isOnPage(element) || isOffLimits(element)) throw new Error('The control has left the page. Call page_read.');
  if (!isRendered(surfaceOf(element))) {
    throw new Error(`${quote(element)} is hidden now. Open the menu or section that holds it first.`);
  }
  if (isDisabled(element)) throw new Error(`${quote(element)} is disabled.`);
  if (closest(element, '[inert]'))
    throw new Error(`${quote(element)} cannot be used now. Close any open dialog first.`);
}

export function checkNotBehind(element: Element, modal: Element | undefined): void {
  if (!modal?.isConnected || !isRendered(modal) || contains(modal, element)) return;
  const layer = findAncestor(element, isLayer);
  if (!layer || !isReachable(layer, modal))
    throw new Error(`${quote(element)} is behind a dialog. Close the dialog first.`);
}

/** Brings a control into reach and shows the visitor that it is being touched. Throws if they could not use it either. */
export function reach(element: Element, modal?: Element): Point {
  checkUsable(element);
  checkNotBehind(element, modal);
  const surface = isOperatedByLabel(element) && labelsOf(element).length ? element : surfaceOf(element);
  let { point, blocker } = hitTest(surface);
  if (!point) {
    scrollTo(element);
    ({ point, blocker } = hitTest(surface));
  }
  const beneath = !point && seenThrough(element, blocker);
  if (!point && (beneath || (blocker ? isDecoration(blocker, element) : roleOf(element) === 'slider')))
    point = { ...centreOf(element), element };
  if (!point) throw new Error(`${quote(element)} is ${describeBlocker(blocker, element)}.`);
  flash(surfaceOf(element));
  // An input that is out of sight is clicked by its label, which is where a page listens.
  const label = is(surfaceOf(element), 'label') && surfaceOf(element);
  return { ...point, element: beneath || label || receiverOf(element, point.element) };
}

/** A caption or a placeholder often lets the pointer through to the shape or the box that it lies on. */
function seenThrough(element: Element, under?: Element): Element | undefined {
  if (!under || element.matches(CONTROL) || getComputedStyle(element).pointerEvents !== 'none') return;
  const isItsOwn =
    element.localName === 'text' ||
    (under.clientHeight < 3 * element.getBoundingClientRect().height && !is(under, 'body', 'html'));
  return isItsOwn && !isOffLimits(under) && !needsConfirming(under) && !closest(under, 'a[href],button,label')
    ? under
    : undefined;
}

/** Something that has just appeared over the page may still be on its way to its place. */
export async function awaitArrival(element: Element, signal?: AbortSignal): Promise<void> {
  const hasArrived = (): boolean => {
    if (!isOnPage(element) || hitTest(element).point) return true;
    scrollTo(element);
    const { point, blocker } = hitTest(element);
    const isFloating = findAncestor(element, (part) => /absolute|fixed/.test(getComputedStyle(part).position));
    return !!point || !isFloating || (!!blocker && isDecoration(blocker, element));
  };
  await poll(ARRIVAL_MS, signal, hasArrived);
}

export function scrollTo(element: Element): void {
  surfaceOf(element).scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
}

/** Marks the targets of a call that waits for approval. A target that has gone is simply not marked. */
export function highlightRefs(...refs: (string | undefined)[]): () => void {
  return highlightAll(refs.flatMap((ref) => findElement(ref) ?? []));
}

export function highlightAll(elements: Element[]): () => void {
  endFlashes();
  if (elements[0] && !hitTest(elements[0]).point) scrollTo(elements[0]);
  const removers = elements.map((element) => highlight(surfaceOf(element)));
  return () => removers.forEach((remove) => remove());
}

/** A styled field is often drawn by a sibling of about its own size: a tick, a placeholder, a chosen value. */
function isDecoration(blocker: Element, field: Element): boolean {
  if (isOffLimits(blocker)) return false;
  // The parts of a drawing overlap, and a group of them may paint nothing where it is tested.
  if ((field as SVGElement).ownerSVGElement?.contains(blocker)) return true;
  // A slider's handle may be drawn by something else, on a track that is all the pointer can reach.
  if (
    roleOf(field) === 'slider' &&
    !is(blocker, 'html') &&
    (contains(blocker, field) || parentOf(field)?.parentElement?.contains(blocker))
  )
    return true;
  if (!field.matches('input,select,textarea,[role=combobox]')) return false;
  if (contains(boxOf(field), blocker)) return true;
  const wrapper = findAncestor(parentOf(field), (ancestor) => contains(ancestor, blocker));
  if (!wrapper || wrapper.matches('html,body')) return false;
  const isClippedAway = field.clientHeight <= 2 || getComputedStyle(field).clipPath !== 'none';
  const isReplaced = isClippedAway && wrapper === parentOf(field);
  return isReplaced || wrapper.getBoundingClientRect().height <= field.clientHeight + 40;
}

export function centreOf(element: Element): { x: number; y: number } {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function describeBlocker(blocker: Element | undefined, element: Element): string {
  if (!blocker || contains(blocker, element))
    return 'out of reach now. Close any open menu or dialog, or call page_read';
  const named = closest(blocker, CONTROL) ?? blocker;
  const name = isOffLimits(blocker) || !named.textContent?.trim() ? 'an overlay' : quote(named);
  return `covered by ${name}. Close that first, or call page_wait`;
}
