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
  'label,legend,input,select,textarea,svg,style,[role=listbox],[role=option],[role=alert],[role=status],[role=log],[aria-live],[class*=placeholder i]:not(:has(input))';

/** The words in a field's box, apart from what is typed in the field. */
export function choicesIn(field: Element): Choice[] {
  const choices: Choice[] = [];
  const visit = (parent: Element): void => {
    const children = childrenOf(parent);
    const text = sanitize(children.filter(isText).map(tellableText).join(''));
    if (/[\p{L}\d]/u.test(text)) choices.push({ text, element: parent });
    for (const child of children.filter(isElement)) if (isShown(child)) visit(child);
  };
  visit(boxOf(field));
  return choices;
}

export const choicesBeside = (field: Element): string[] => choicesIn(field).map(({ text }) => text);

function isShown(element: Element): boolean {
  if (element.matches(NOT_A_CHOICE) || startsOffLimits(element)) return false;
  const { display, visibility, position, opacity } = getComputedStyle(element);
  const isForScreenReaders = position === 'absolute' && element.clientWidth <= 1;
  return display !== 'none' && visibility === 'visible' && opacity !== '0' && !isForScreenReaders;
}
