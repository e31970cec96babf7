// What a custom select or a tag input shows as chosen.
import { boxOf } from '../dom/field-box.ts';
import { startsOffLimits } from '../dom/marks.ts';
import { childrenOf, isElement, isText } from '../dom/rendered-tree.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { tellableText } from '../privacy/secret-text.ts';

export interface Choice {
  text: string;
  element: Element;
}

const NOT_A_CHOICE =
  'label,legend,input,select,textarea,svg,i,style,[role=alert],[role=status],[role=log],[aria-live],button[aria-label^=remove i]';

/** The words in a field's box, apart from what is typed in the field. */
export function choicesIn(field: Element): Choice[] {
  const choices: Choice[] = [];
  const visit = (parent: Element): void => {
    const children = childrenOf(parent);
    const text = sanitize(children.filter(isText).map(tellableText).join(''));
    // A select may be named after its value, but the same words elsewhere in its box are its caption.
    const isCaption = parent !== field && text === field.ariaLabel;
    if (/[\p{L}\d]/u.test(text) && !isCaption && !isPlaceholder(parent, field)) choices.push({ text, element: parent });
    for (const child of children.filter(isElement)) if (isShown(child)) visit(child);
  };
  visit(boxOf(field));
  return choices;
}

export const choicesBeside = (field: Element): string[] => choicesIn(field).map(({ text }) => text);

/** Some libraries show the choice in the placeholder's element, and then in the field's own colour. */
function isPlaceholder(element: Element, field: Element): boolean {
  const isNamedSo = [element, element.parentElement].some((part) =>
    part?.matches('[class*=placeholder i]:not(:has(input))'),
  );
  return isNamedSo && (element === field || getComputedStyle(element).color !== getComputedStyle(field).color);
}

function isShown(element: Element): boolean {
  if (element.matches(NOT_A_CHOICE) || startsOffLimits(element)) return false;
  const { display, visibility, position, opacity } = getComputedStyle(element);
  // The options on offer float over the page, and those that are chosen do not.
  const isList =
    element.matches('[role=listbox],:has([role=listbox])') &&
    /absolute|fixed/.test(position) &&
    !element.querySelector('[role=combobox]');
  const isForScreenReaders = position === 'absolute' && element.clientWidth <= 1;
  return display !== 'none' && visibility === 'visible' && opacity !== '0' && !isList && !isForScreenReaders;
}
