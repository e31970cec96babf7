// Forms that the page's own script submits in answer to an action, as when a select sends its form on change.
import { isOffLimits, WIDGET } from '../dom/marks.ts';
import { closest, viewOf } from '../dom/rendered-tree.ts';
import { refOf } from '../read/refs.ts';
import type { Doorkeeper } from './exits.ts';

/** For each form whose submit was held back, what carries it out as the page meant it. */
export const heldSubmits = new WeakMap<Element, () => void>();

/** Controls whose action was seen to submit a form. */
export const controlsThatSubmit = new WeakSet<Element>();

/** Puts each submit event to the doorkeeper, before any listener of the page's can act on it. */
export function watchSubmits(root: EventTarget, { signal, onDuty, maySubmit }: Doorkeeper): void {
  const onSubmit = (event: Event): void => {
    const form = event.target as HTMLFormElement;
    const { isTrusted, bubbles, cancelable, submitter } = event as SubmitEvent;
    // An event that a script made up only runs the form's listeners.
    const submit = (): unknown =>
      isTrusted
        ? viewOf(form).HTMLFormElement.prototype.requestSubmit.call(form, submitter?.isConnected ? submitter : null)
        : form.dispatchEvent(new SubmitEvent('submit', { bubbles, cancelable, submitter }));
    if (!onDuty() || closest(form, WIDGET) || maySubmit(form, submit)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  root.addEventListener('submit', onSubmit, { signal, capture: true });
}

export const SUBMITTED = 'That made the page submit a form.';

export function describeHeldSubmit(form: Element): string {
  const advice = isOffLimits(form)
    ? 'Only the visitor can submit it.'
    : `If the task needs it sent, ask them by calling page_click with the ref ${refOf(form)}.`;
  return `The page then tried to submit a form. It was not sent, because that needs the visitor's approval. ${advice}`;
}
