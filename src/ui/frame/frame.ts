import { create, setAttributes } from '../base/create-element.ts';
import { isComposing, submitOnEnter } from '../base/enter-key.ts';

/** Whoever answers the frame's keys. */
export interface FrameOwner {
  submit(): void;
  escape(): void;
}

/**
 * The panel's outline and its input, which need no download, so that the visitor can write as soon as it opens. The
 * panel renders the rest around these same elements: no text, caret or composition is lost when it arrives.
 */
export class Frame {
  readonly input = create('textarea', { part: 'input', rows: '1', enterkeyhint: 'send' });
  readonly form = create('form', { part: 'composer' }, this.input);
  readonly element = create('section', { part: 'panel', hidden: '' }, this.form, create('slot', { name: 'footer' }));

  #owner: FrameOwner;
  #failure?: HTMLElement;

  constructor(close: () => void) {
    this.#owner = { submit: () => this.#hold(), escape: close };
    this.input.addEventListener('keydown', submitOnEnter);
    this.form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#owner.submit();
    });
    this.element.addEventListener('keydown', (event) => {
      if (event.key === 'Escape' && !event.defaultPrevented && !isComposing(event)) this.#owner.escape();
    });
    for (const type of ['keydown', 'keyup', 'keypress', 'paste']) {
      // The page sees only the host as the target, and would take typing for its own shortcuts.
      this.element.addEventListener(type, (event) => {
        if (this.element.contains(event.target as Node)) event.stopPropagation();
      });
    }
  }

  handOver(owner: FrameOwner): void {
    this.#owner = owner;
    this.#failure?.remove();
  }

  /** Gives up the messages that were sent before the panel was there to take them. */
  takeSent(): string[] {
    return [...this.element.querySelectorAll(':scope > .bubble')].map((bubble) => {
      bubble.remove();
      return bubble.textContent;
    });
  }

  label(heading: string, input: string, placeholder: string): void {
    setAttributes(this.element, { 'aria-label': heading });
    setAttributes(this.input, { 'aria-label': input, placeholder });
  }

  /** Focuses the input, except on a touch screen, where the keyboard would cover the chat. Tells whether it did. */
  focus(): boolean {
    if (matchMedia('(pointer: coarse)').matches) return false;
    this.input.focus({ preventScroll: true });
    return true;
  }

  showFailure(message: string): void {
    this.form.before((this.#failure ??= create('p', { role: 'alert' }, message)));
  }

  #hold(): void {
    const text = this.input.value.trim();
    if (!text) return;
    this.form.before(create('div', { class: 'bubble', dir: 'auto' }, text));
    this.input.value = '';
  }
}
