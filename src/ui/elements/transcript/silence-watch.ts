import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Item, View } from '../../../agent/view/view.ts';

const SILENCE_MS = 8000;

/** Notices when a run has waited some time for the model, with nothing new to show. */
export class SilenceWatch implements ReactiveController {
  silent = false;

  #host: ReactiveControllerHost & { view: View };
  #awaitedAfter?: Item;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(host: ReactiveControllerHost & { view: View }) {
    (this.#host = host).addController(this);
  }

  hostUpdate(): void {
    const { status, items } = this.#host.view;
    const last = items.at(-1);
    // A tool that is at work has its own spinner, and a retry its own notice.
    const busyElsewhere =
      last?.type === 'turn' && (last.retryAt || last.calls.some((call) => call.status === 'running'));
    this.#watch(status === 'running' && !busyElsewhere ? last : undefined);
  }

  hostDisconnected(): void {
    this.#watch(undefined);
  }

  #watch(item: Item | undefined): void {
    if (item === this.#awaitedAfter) return;
    this.#awaitedAfter = item;
    this.silent = false;
    clearTimeout(this.#timer);
    if (!item) return;
    this.#timer = setTimeout(() => {
      this.silent = true;
      this.#host.requestUpdate();
    }, SILENCE_MS);
  }
}
