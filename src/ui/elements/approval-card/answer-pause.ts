import type { ReactiveController, ReactiveControllerHost } from 'lit';

const PAUSE_MS = 500;

const cards = new Set<ReactiveControllerHost>();
let timer: ReturnType<typeof setTimeout> | undefined;

/** After any card is answered, the next may slide under the pointer unread. So every card's Approve pauses briefly. */
export class AnswerPause implements ReactiveController {
  #card: ReactiveControllerHost;

  constructor(card: ReactiveControllerHost) {
    (this.#card = card).addController(this);
  }

  get active(): boolean {
    return !!timer;
  }

  start(): void {
    clearTimeout(timer);
    setTimer(setTimeout(() => setTimer(undefined), PAUSE_MS));
  }

  hostConnected(): void {
    cards.add(this.#card);
  }

  hostDisconnected(): void {
    cards.delete(this.#card);
  }
}

function setTimer(next: typeof timer): void {
  timer = next;
  for (const card of cards) card.requestUpdate();
}
