// What kind of control an element is.
import { getRole } from 'dom-accessibility-api';
import { closest, is, isRendered } from './rendered-tree.ts';

const ROLES =
  'button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem';
const EDITOR = '[contenteditable]:not([contenteditable=false])';
export const CONTROL = `a[href],button,input,select,textarea,summary,video[controls],audio[controls],${EDITOR},${ROLES.replace(/\w+/g, '[role~=$&]').replaceAll(' ', ',')}`;

/** These inputs are listed by type instead of role, which tells the model what format to write. */
const TYPE_AS_ROLE = /^(password|date|time|datetime-local|month|week|color|file)$/;
const NOT_TYPED_IN = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;

export const isEditor = (element: Element): element is HTMLElement => element.matches(EDITOR);

/** Editable content that stands in for an input, as in some tag inputs. */
export const isLineEditor = (element: Element): boolean => isEditor(element) && element.ariaMultiLine === 'false';

export const isTextField = (element: Element): element is HTMLInputElement | HTMLTextAreaElement =>
  is(element, 'textarea') || (is(element, 'input') && !NOT_TYPED_IN.test(element.type));

export const isDisabled = (element: Element): boolean =>
  element.matches(':disabled') || !!closest(element, '[aria-disabled=true]');

/** Some frameworks set `onclick` on whatever has a click listener, so the property tells more than the attribute. */
export function hasHandler(element: Element): boolean {
  const { onclick, ondblclick, onmousedown, oncontextmenu } = element as HTMLElement;
  return !!(onclick ?? ondblclick ?? onmousedown ?? oncontextmenu);
}

/** A slider with no role: something that takes the focus, placed at a percentage along its track. */
export function isSliderHandle(element: Element): boolean {
  const { style, tabIndex } = element as HTMLElement;
  return tabIndex === 0 && !element.matches(CONTROL) && (style.left || style.bottom).endsWith('%');
}

/** A tab or a menu item may leave its work to a link inside it. The two are one control. */
export function innerLinkOf(control: Element): Element | undefined {
  const link = control.role && control.querySelector(':scope>a:is([role=presentation],[role=none],[tabindex="-1"])');
  return link && link.textContent?.trim() === control.textContent?.trim() ? link : undefined;
}

/** A field whose value is picked from a list that it opens. */
export const isChooser = (element: Element): boolean =>
  !is(element, 'select') &&
  element.matches(
    '[role=combobox],[aria-haspopup=listbox],input:is([aria-autocomplete=list],[aria-autocomplete=both])',
  );

export function roleOf(element: Element): string {
  if (is(element, 'input') && TYPE_AS_ROLE.test(element.type)) return element.type;
  if (is(element, 'select')) return 'select';
  if (is(element, 'video', 'audio')) return element.localName;
  if (isEditor(element) && !/^(spinbutton|combobox)$/.test(element.role ?? '')) return 'textbox';
  if (element.matches('th,[role=columnheader]')) return 'columnheader';
  if (isSliderHandle(element)) return 'slider';
  return (element.matches(CONTROL) && getRole(element)) || 'button';
}

/** `undefined` for a control that cannot be checked. */
export function isChecked(element: Element): boolean | undefined {
  if (is(element, 'input') && /^(checkbox|radio)$/.test(element.type)) return element.checked;
  return element.ariaChecked ? element.ariaChecked === 'true' : undefined;
}

/** A custom select keeps a native one for its form, which nobody operates. */
export const isStandIn = (element: Element): boolean =>
  is(element, 'select', 'input') &&
  element.getAttribute('tabindex') === '-1' &&
  (!!element.closest('[aria-hidden=true]') || (!isOperatedByLabel(element) && isReplaced(element)));

const isReplaced = (field: Element): boolean =>
  field.hasAttribute('hidden') ||
  (getComputedStyle(field).position === 'absolute' &&
    [field.previousElementSibling, field.nextElementSibling].some((it) =>
      it?.querySelector('[role=combobox],[role=textbox]'),
    ));

/** A styled checkbox, radio or file input is often out of sight, with its label shown in its place. */
export const isOperatedByLabel = (element: Element): boolean =>
  is(element, 'input') && /^(checkbox|radio|file)$/.test(element.type);

/** Whether a label's words are already on its control's line. */
export function namesItsControl({ control }: HTMLLabelElement): boolean {
  if (!control || control.ariaLabel || control.hasAttribute('aria-labelledby')) return false;
  return isOperatedByLabel(control) || (control.matches(CONTROL) && isRendered(control) && !isStandIn(control));
}
