// Decides which elements get a line and a ref, and what the line says.
import { boxOf } from '../dom/field-box.ts';
import { labelsOf } from '../dom/labels.ts';
import { isOffLimits } from '../dom/marks.ts';
import { clip } from '../dom/page-text.ts';
import { contains, is } from '../dom/rendered-tree.ts';
import {
  CONTROL,
  hasHandler,
  innerLinkOf,
  isChooser,
  isEditor,
  isOperatedByLabel,
  isStandIn,
  isTextField,
  namesItsControl,
  roleOf,
} from '../dom/roles.ts';
import { describeScroll, type Sight } from '../dom/sight.ts';
import { DRAG_CURSOR } from '../dom/style-rules.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { affordanceOf } from './affordances.ts';
import { choicesIn } from './choices.ts';
import { colourOf } from './colours.ts';
import { stateOf } from './control-state.ts';
import { drawingOf, isPictureSized, placeOf, shapeOf, sizeOf, standsOut, type Drawing } from './drawings.ts';
import type { Lines } from './lines.ts';
import { alternativeText, contentOf, nameOf, textOf } from './names.ts';

/** What an element inherits from those around it. */
export interface Surroundings extends Sight {
  cursor?: string;
  /** The text here is already part of a control's line. */
  muted?: boolean;
  /** The nearest control that has a line. */
  control?: Element;
  /** Inside a clickable area whose parts each need a ref. */
  isPart?: boolean;
  drawing?: Drawing;
  inCell?: boolean;
  /** The parent lays its children side by side. */
  inRow?: boolean;
  preformatted?: boolean;
  layer?: Element;
}

const MAX_NAME_LENGTH = 200;

export class Describer {
  /** The cursor that an element would show under the pointer, where its computed style does not say. */
  readonly latentCursors = new Map<Element, string>();
  readonly #lines: Lines;
  /** Elements that have a line, or whose words are on another's. */
  readonly #told = new Set<Element>();
  /** The box of the latest text field, until the walk has left it. */
  #fieldBox?: Element;

  constructor(lines: Lines) {
    this.#lines = lines;
  }

  /** Also tells `inner` what the element's content inherits from it. */
  describe(element: Element, outer: Surroundings, inner: Surroundings): void {
    if (inner.cursor !== outer.cursor) inner.isPart = false;
    if (is(element, 'label') && element.control) this.#describeLabel(element, inner);
    else if (this.#told.has(element) || this.#isTrim(element)) inner.muted = true;
    else if (element.matches(CONTROL)) this.#describeControl(element, outer, inner);
    else if (outer.muted) this.#describeInsideControl(element, outer, inner);
    else if (!this.#describePicture(element, inner)) this.#describeOther(element, outer, inner);
  }

  /** A drop zone or an Upload button hides the input that takes the file. */
  describeHidden(element: Element, outer: Surroundings): void {
    if (!is(element, 'input') || element.type !== 'file' || outer.screen || element.labels?.length) return;
    if (!isOffLimits(element)) this.#addControl(element, { ...outer });
  }

  describeScroller(element: Element, inner: Surroundings): void {
    const distance = !this.#told.has(element) && describeScroll(element);
    if (distance) this.#lines.addControl(element, 'scrollable', '', distance, inner);
  }

  #describeLabel(label: HTMLLabelElement, inner: Surroundings): void {
    inner.isPart = false;
    if (isOffLimits(label.control!)) return;
    if (isOperatedByLabel(label.control!) && !this.#told.has(label.control!)) this.#addControl(label.control!, inner);
    inner.muted ||= namesItsControl(label) && (label.textContent?.length ?? 0) <= MAX_NAME_LENGTH;
  }

  #describeControl(element: Element, outer: Surroundings, inner: Surroundings): void {
    if (isStandIn(element) || (outer.control && innerLinkOf(outer.control) === element)) return;
    if (element.role === 'combobox' && element.querySelector('input[role=combobox]')) return;
    if (isChooser(element) && is(element, 'input')) this.#takeChoices(element);
    this.#addControl(element, inner);
    if (is(element, 'input') && isTextField(element)) this.#fieldBox = boxOf(element);
  }

  /** What only dresses a field: the gap for its label in its outline, or an icon that lets the pointer through to it. */
  #isTrim(element: Element): boolean {
    if (is(element, 'legend')) return element.parentElement?.ariaHidden === 'true';
    if (this.#fieldBox && !contains(this.#fieldBox, element)) this.#fieldBox = undefined;
    if (!this.#fieldBox || element.matches(CONTROL) || element.textContent?.trim()) return false;
    return getComputedStyle(element).pointerEvents === 'none' && !element.querySelector(CONTROL);
  }

  /** What is chosen stands beside the input, before or after it, and is told as its value. */
  #takeChoices(field: HTMLInputElement): void {
    const box = boxOf(field);
    const choices = field.value ? [] : choicesIn(field).map(({ element }) => element);
    for (const choice of choices) this.#told.add(choice);
    // A click on its box, or on its only choice, just opens the field. But a placeholder there may be all that names it.
    const isKnown =
      !!field.value ||
      choices.length > 0 ||
      labelsOf(field).length > 0 ||
      field.matches('[aria-label],[aria-labelledby]');
    const onlyOpens = (part: Element): boolean =>
      isKnown &&
      !part.matches(CONTROL) &&
      (contains(part, field) || (choices.length === 1 && contains(part, choices[0]!)));
    this.#lines.dropRepeated(
      ({ element, state }) => (state === undefined ? choices.includes(element) : onlyOpens(element)),
      ({ element }) =>
        contains(box, element) || (element === box.parentElement && element.clientHeight <= box.clientHeight + 4),
    );
  }

  /** Such as the cross on a tag, or the grip on a row. */
  #describeInsideControl(element: Element, outer: Surroundings, inner: Surroundings): void {
    const isGrip = inner.cursor !== outer.cursor && DRAG_CURSOR.test(inner.cursor!);
    if ((!isGrip && !hasHandler(element)) || !outer.control || isEditor(outer.control)) return;
    if (element.textContent === outer.control.textContent || element.querySelector(CONTROL)) return;
    this.#addControl(element, inner, isGrip ? 'draggable' : 'button');
  }

  #describePicture(element: Element, inner: Surroundings): boolean {
    const isSvg = element.localName === 'svg';
    if ((!isSvg && !is(element, 'canvas', 'img')) || inner.drawing || !isPictureSized(element)) return false;
    const name = clip(sanitize(alternativeText(element) ?? ''), MAX_NAME_LENGTH);
    if (is(element, 'img') && (name || element.hasAttribute('alt')) && inner.cursor !== 'pointer') return false;
    if (isSvg) inner.drawing = drawingOf(element);
    const role = isSvg ? 'drawing' : is(element, 'img') ? 'image' : 'canvas';
    this.#lines.addControl(element, role, name, sizeOf(element), inner);
    return true;
  }

  #describeOther(element: Element, outer: Surroundings, inner: Surroundings): void {
    const ownCursor = inner.cursor === outer.cursor ? undefined : inner.cursor;
    const cursor = ownCursor === 'pointer' ? ownCursor : (this.latentCursors.get(element) ?? ownCursor);
    // The cells of a clickable row keep their line, and get their refs on it.
    const staysInRow =
      inner.isPart && inner.inCell && (element.closest('td')?.parentElement?.textContent?.length ?? 0) > 30;
    const affordance = staysInRow && !hasHandler(element) ? undefined : affordanceOf(element, cursor, !!inner.isPart);
    // A label that is slotted into a clickable box is its control's, and so is the box.
    if (affordance === 'button' && element.querySelector('slot') && textOf(element) && !textOf(element, 'label[for]'))
      return;
    const { drawing } = inner;
    if (affordance === 'several') inner.isPart = true;
    else if (drawing && 'ownerSVGElement' in element) {
      if (affordance || standsOut(element, drawing)) this.#addShape(element, drawing, inner);
    } else if (affordance) this.#addControl(element, inner, affordance === 'button' ? undefined : affordance);
    else if (element.ariaLabel && /^(group|radiogroup)$/.test(element.role ?? '')) this.#addGroup(element, inner);
    else {
      const text = is(element, 'progress', 'meter') ? `${element.value}/${element.max}` : alternativeText(element);
      if (text) this.#lines.addText(` ${text} `, element, inner);
    }
  }

  #addGroup(group: Element, inner: Surroundings): void {
    this.#lines.end();
    this.#lines.addText(`${group.ariaLabel}:`, group, { layer: inner.layer });
    this.#lines.end();
  }

  #addShape(part: Element, { box }: Drawing, inner: Surroundings): void {
    const name = clip(sanitize(part.ariaLabel ?? '') || textOf(part), MAX_NAME_LENGTH);
    this.#lines.addControl(part, shapeOf(part), name, `${colourOf(part)} ${placeOf(part, box)}`.trim(), inner);
    inner.muted = true;
  }

  #addControl(element: Element, inner: Surroundings, role = roleOf(element)): void {
    this.#told.add(element);
    const content = contentOf(element);
    // A whole card or row may be clickable. It gets a short name, and its content is read as usual.
    const isContainer = content.length > MAX_NAME_LENGTH || is(element, 'tr') || element.role === 'listbox';
    const name = clip(nameOf(element, content), isContainer ? 40 : MAX_NAME_LENGTH);
    const looks = element.matches(CONTROL) && name ? '' : looksOf(element, role, content);
    this.#lines.addControl(element, role, name, `${stateOf(element)} ${looks}`.trim(), inner);
    Object.assign(inner, { muted: !isContainer || isEditor(element), control: element, isPart: false });
  }
}

/** What tells apart things that have no words, and where a thing is that can be moved freely. */
function looksOf(element: Element, role: string, content: string): string {
  const { style, offsetParent } = element as HTMLElement;
  if (role === 'slider' && !element.matches(CONTROL))
    return `at ${Math.round(parseFloat(style.left || style.bottom))}%`;
  const isPatch = !content && !element.firstElementChild && !is(element, 'input', 'select', 'textarea');
  const movesFreely = role === 'draggable' && offsetParent && getComputedStyle(element).position === 'absolute';
  return [isPatch && colourOf(element), movesFreely && placeOf(element, offsetParent.getBoundingClientRect())]
    .filter(Boolean)
    .join(' ');
}
