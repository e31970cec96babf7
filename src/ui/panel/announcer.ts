import type { ReactiveController } from 'lit';
import { create } from '../base/create-element.ts';
import { whileConnected } from '../base/while-connected.ts';
import type { PanelHost } from './panel-host.ts';

/** Screen readers are told this much of a reply. The rest is in the transcript. */
const MAX_SPOKEN = 2000;

/** Tells screen readers how each run ended, and whatever an element fires as `announce`. */
export class Announcer implements ReactiveController {
  #host: PanelHost;
  #status = create('div', { role: 'status', class: 'unseen' });
  /** A run has ended. Its last words are read once they are rendered, so that Markdown's marks are not spoken. */
  #unspoken = false;

  constructor(host: PanelHost) {
    (this.#host = host).addController(this);
    host.listen('announce', (text) => this.#say(text));
    whileConnected(host, () => {
      // Outside the frame, so that it speaks while that is hidden.
      host.frame.element.after(this.#status);
      return [
        // Emptied, so that the same words twice are spoken twice.
        host.agent.on('run-start', () => this.#say('')),
        host.agent.on('run-end', ({ detail }) => {
          if (host.showing) this.#unspoken = detail.threadId === host.view.threadId;
          else this.#say(detail.text);
        }),
        () => this.#status.remove(),
      ];
    });
  }

  hostUpdated(): void {
    if (this.#unspoken && this.#host.view.status === 'idle') void this.#sayLastWords();
  }

  async #sayLastWords(): Promise<void> {
    const { transcript } = this.#host;
    await new Promise(requestAnimationFrame);
    if (transcript.querySelector('agent-chat-run-notice:not(:defined)')) {
      await customElements.whenDefined('agent-chat-run-notice');
      await new Promise(requestAnimationFrame);
    }
    const words = this.#unspoken && transcript.lastWords;
    if (words) this.#say(words);
  }

  #say(text: string): void {
    this.#unspoken = false;
    // A run can start before the panel's first update, which sets `env`.
    if (text) this.#status.lang = this.#host.env.language;
    this.#status.textContent = text.slice(0, MAX_SPOKEN);
  }
}
