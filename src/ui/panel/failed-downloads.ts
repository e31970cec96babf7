import { whileConnected } from '../base/while-connected.ts';
import type { PanelElement } from '../kit/panel-element.ts';

/** The downloads of the panel's elements that have failed. They are tried again on request, and on coming online. */
export class FailedDownloads {
  #host: PanelElement;
  #retries: (() => void)[] = [];

  constructor(host: PanelElement) {
    this.#host = host;
    host.listen('download-failed', (retry) => {
      this.#retries.push(retry);
      host.requestUpdate();
    });
    whileConnected(host, (signal) => addEventListener('online', () => this.retry(), { signal }));
  }

  get any(): boolean {
    return this.#retries.length > 0;
  }

  retry(): void {
    for (const retry of this.#retries.splice(0)) retry();
    this.#host.requestUpdate();
  }
}
