import type { PanelElement } from './panel-element.ts';

/** Holds the result of the latest request. The answer to an earlier one is ignored, however late it comes. */
export class LatestResult<Value> {
  value?: Value;

  #host: PanelElement;
  #request: () => Promise<Value>;
  #pending?: Promise<unknown>;

  constructor(host: PanelElement, request: () => Promise<Value>) {
    this.#host = host;
    this.#request = request;
  }

  async refresh(): Promise<void> {
    const pending = (this.#pending = this.#host.attempt(this.#request()));
    const value = await pending;
    if (pending !== this.#pending) return;
    this.value = value;
    this.#host.requestUpdate();
  }
}
