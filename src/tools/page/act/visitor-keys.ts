// An action moves the focus into the page, and must leave it there, or the menu that it opened would close.
import { WIDGET } from '../dom/marks.ts';
import { closest, focusedElement, is } from '../dom/rendered-tree.ts';

/** With these the visitor goes on from where the focus is, or has not begun a key yet. */
const LEFT_ALONE = /^(Tab|F\d+|Shift|Control|Alt|Meta)$/;

let listeners: AbortController | undefined;

/**
 * Call before an action, and call what it returns afterwards. If the visitor was in the chat, their next key goes
 * there too, and not into a field that the action has focused, where Enter would submit the form.
 */
export function keepKeysInChat(): () => void {
  const focused = focusedElement() ?? document.body;
  const chat = is(focused, 'body') ? document.querySelector('agent-chat') : closest(focused, WIDGET);
  const input =
    chat && is(focused, 'textarea') ? focused : chat?.shadowRoot?.querySelector<HTMLTextAreaElement>('[part~=input]');
  if (!input) return () => {};
  listeners?.abort();
  const own = (listeners = new AbortController());
  const options = { capture: true, signal: own.signal };
  function onKey(event: KeyboardEvent): void {
    if (!event.isTrusted) return;
    if (event.key === 'Tab') own.abort();
    const now = focusedElement() ?? document.body;
    if (LEFT_ALONE.test(event.key) || is(now, 'body') || closest(now, WIDGET)) return;
    own.abort();
    input!.focus();
    // A closed chat cannot take the focus.
    if (focusedElement() !== input) return;
    event.stopImmediatePropagation();
    if (/^(Enter|Escape)$/.test(event.key)) event.preventDefault();
  }
  addEventListener('keydown', onKey, options);
  addEventListener('pointerdown', (event) => event.isTrusted && own.abort(), options);
  return () => {
    // A screen reader moves the focus with neither a key nor a pointer.
    addEventListener('focusin', () => own.abort(), options);
    // In the middle of a message, an input method could not wait for the next key.
    if (focused === input && input.value) input.focus();
  };
}
