// Tells, by listening alone, which controls the visitor uses.
import { WIDGET } from '../dom/marks.ts';
import { closest, focusedElement, is, isElement, referencedBy, rootOf, viewOf } from '../dom/rendered-tree.ts';
import { CONTROL, isEditor, isTextField } from '../dom/roles.ts';

/**
 * Listens to the page, and to the frame and shadow root of `near`. `onDeed` gets the innermost element of each press and
 * each finished entry, and whether it came from the visitor directly or was passed on by the page's script.
 */
export function watchDeeds(
  near: Element,
  signal: AbortSignal,
  onDeed: (element: Element, isTrusted: boolean) => void,
): void {
  let typedIn: Element | undefined;
  const finishTyping = (): void => {
    if (typedIn) onDeed(typedIn, true);
    typedIn = undefined;
  };
  // A visitor who turns to the chat, or to another window, has not finished with the field.
  const finishIfLeft = (): void => {
    const focused = focusedElement() ?? document.body;
    if (!signal.aborted && focused !== typedIn && !closest(focused, WIDGET)) finishTyping();
  };
  const listeners: Record<string, (element: Element, event: Event) => void> = {
    click(element, { isTrusted }) {
      if (!takesValue(controlAt(element))) onDeed(element, isTrusted);
    },
    input(element, { isTrusted }) {
      if (isTrusted && isTypedIn(element)) typedIn = element;
    },
    change(element, { isTrusted }) {
      if (element !== typedIn) onDeed(element, isTrusted);
    },
    focusin: finishIfLeft,
    focusout: () => setTimeout(finishIfLeft),
    keydown(element, event) {
      const { key, isComposing, isTrusted } = event as KeyboardEvent;
      if (isComposing || (key !== 'Enter' && key !== ' ')) return;
      const [active = element] = referencedBy(element, 'aria-activedescendant');
      if (isTypedIn(element) && (key === ' ' || !is(element, 'input'))) return;
      finishTyping();
      // The browser clicks its own controls, on the keys that press them.
      if (!takesValue(active) && active.matches(`:is(${CONTROL},[tabindex="0"]):not(input,button,a[href],summary)`)) {
        onDeed(active, isTrusted);
      }
    },
  };
  for (const [type, listener] of Object.entries(listeners)) {
    const onEvent = (event: Event): void => {
      const node = event.composedPath()[0] as Node;
      if (isElement(node) && !closest(node, WIDGET)) listener(node, event);
    };
    // `change` does not leave a shadow root.
    for (const root of new Set([window, viewOf(near), rootOf(near)])) {
      root.addEventListener(type, onEvent, { signal, capture: true });
    }
  }
}

/** The control that a press on this element goes to. */
export function controlAt(element: Element): Element {
  const control = closest(element, `${CONTROL},label`) ?? element;
  return (is(control, 'label') && control.control) || control;
}

/** A click only goes into such a field, or opens it. */
export const takesValue = (element: Element): boolean =>
  isTypedIn(element) || element.matches('select,input:is([type=range],[type=color],[type=file])');

const isTypedIn = (element: Element): boolean =>
  isEditor(element) || (isTextField(element) && !element.readOnly && !/^(range|color)$/.test(element.type));
