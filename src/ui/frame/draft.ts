import type { Attachment } from '../../agent/journal/entries.ts';
import { create } from '../base/create-element.ts';

/** All that the visitor has written and the agent has not yet been given. */
export class Draft {
  /** It holds the text, and is never replaced, so the caret and a composition survive whatever renders around it. */
  readonly input = create('textarea', { part: 'input', rows: '1', enterkeyhint: 'send' });
  attachments: readonly Attachment[] = [];
  /** Counts the drops, so that work which began before one, such as reading a file, can discard its result. */
  drops = 0;
  /** Messages that were sent before the panel had loaded, as the bubbles that show them. */
  #held: HTMLElement[] = [];

  get text(): string {
    return this.input.value;
  }

  set text(text: string) {
    // Setting even the same value would end a composition.
    if (text !== this.text) this.input.value = text;
  }

  /** Turns the text into a message that waits for the panel, and returns its bubble. */
  hold(): HTMLElement {
    const bubble = create('div', { class: 'bubble', dir: 'auto' }, this.text.trim());
    this.#held.push(bubble);
    this.text = '';
    return bubble;
  }

  takeHeld(): string[] {
    return this.#held.splice(0).map((bubble) => {
      bubble.remove();
      return bubble.textContent;
    });
  }

  /** Forgets everything, because its writer has signed out or another user has taken over. */
  drop(): void {
    this.text = '';
    this.attachments = [];
    this.takeHeld();
    this.drops++;
  }
}
