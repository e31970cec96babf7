import { create, setAttributes } from '../base/create-element.ts';
import { isComposing, submitOnEnter } from '../base/enter-key.ts';
import { Draft } from './draft.ts';

/**
 * The panel's outline and its input. They need no download, so the visitor can write as soon as the chat opens. They
 * are made without templates because lit-html would add 3 kB to every page, past the launcher's budget.
 *
 * The frame answers Escape and a submit only if the panel has not cancelled the event.
 */
export class Frame {
  readonly draft = new Draft();
  readonly form = create('form', { part: 'composer' }, this.draft.input);
  readonly element = create('section', { part: 'panel', hidden: '' }, this.form, create('slot', { name: 'footer' }));

  #failure?: HTMLElement;

  constructor(close: () => void) {
    const { draft, form, element } = this;
    draft.input.addEventListener('keydown', submitOnEnter);
    element.addEventListener('submit', (event) => {
      if (event.target !== form || event.defaultPrevented) return;
      event.preventDefault();
      if (draft.text.trim()) form.before(draft.hold());
    });
    element.addEventListener('keydown', (event) => {
      if (event.key === 'Escape' && !event.defaultPrevented && !isComposing(event)) close();
    });
    for (const type of ['keydown', 'keyup', 'keypress', 'paste']) {
      // To the page the target is `<agent-chat>`, not a field, so it would take typing for its own shortcuts.
      element.addEventListener(type, (event) => {
        if (element.contains(event.target as Node)) event.stopPropagation();
      });
    }
  }

  label(heading: string, input: string, placeholder: string): void {
    setAttributes(this.element, { 'aria-label': heading });
    setAttributes(this.draft.input, { 'aria-label': input, placeholder });
  }

  /** Focuses the input, except on a touch screen, where the keyboard would cover the chat. Tells whether it did. */
  focus(): boolean {
    if (globalThis.matchMedia?.('(pointer: coarse)').matches) return false;
    this.draft.input.focus({ preventScroll: true });
    return true;
  }

  /** Says why there is no panel, or with no content stops saying so. */
  showFailure(...content: (Node | string)[]): void {
    this.#failure?.remove();
    if (content.length) this.form.before((this.#failure = create('p', { role: 'alert' }, ...content)));
  }
}
