import type { LitElement, ReactiveController } from 'lit';

/** Marks a card while its buttons are in view, so that the transcript's scroll-down button keeps off them. */
export class AnswersWatch implements ReactiveController {
  #card: LitElement;
  /** jsdom has none. */
  #observer =
    globalThis.IntersectionObserver &&
    new IntersectionObserver((entries) => {
      this.#card.classList.toggle('answers-in-view', entries.at(-1)!.isIntersecting);
    });

  constructor(card: LitElement) {
    (this.#card = card).addController(this);
  }

  hostConnected(): void {
    this.#card.requestUpdate();
  }

  hostUpdated(): void {
    this.#observer?.disconnect();
    this.#observer?.observe(this.#card.querySelector('.answers')!);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }
}
