import type { ReactiveControllerHost } from 'lit';
import type { Agent } from '../../agent/api.ts';
import type { View } from '../../agent/view/view.ts';
import { whileConnected } from '../base/while-connected.ts';

/** A run is painted at most this often. Each paint costs far more than the tokens or steps in it. */
const RUN_INTERVAL_MS = 60;

export function isBusy({ status }: View): boolean {
  return status === 'running' || status === 'approval';
}

/** Has the host render the agent's view as it changes, at a pace that the page can afford. */
export class PacedView {
  #host: ReactiveControllerHost & { agent: Agent };
  #onChange: (view: View) => void;
  #timer?: ReturnType<typeof setTimeout>;
  #frame = 0;
  /** The earliest time for the next paint. */
  #due = 0;

  /** `onChange` is called at the same pace, also in a hidden tab, where nothing is painted. */
  constructor(host: ReactiveControllerHost & { agent: Agent }, onChange: (view: View) => void) {
    this.#host = host;
    this.#onChange = onChange;
    whileConnected(host, () => {
      const { agent } = host;
      this.#hurry();
      return [
        agent.subscribe(() => this.#schedule()),
        // The last words of a reply, a question and the end of a run are painted without waiting.
        agent.on('response', () => {
          const last = agent.view.items.at(-1);
          if (last?.type === 'turn' && last.text) this.#paint();
        }),
        agent.on('approval', () => this.#hurry()),
        agent.on('run-end', () => this.#hurry()),
        () => clearTimeout(this.#timer),
      ];
    });
  }

  #hurry(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#due = 0;
    this.#schedule();
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#paint();
    }, this.#due - performance.now());
  }

  #paint(): void {
    const { view } = this.#host.agent;
    this.#due = view.status === 'running' ? performance.now() + RUN_INTERVAL_MS : 0;
    this.#onChange(view);
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#host.requestUpdate());
  }
}
