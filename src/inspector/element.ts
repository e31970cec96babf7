import { html, LitElement, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { styles } from './styles.ts';
import { timeline } from './timeline.ts';
import { record, TRACED_EVENTS, type RunTrace } from './trace.ts';

const STORAGE_KEY = 'agent-chat-inspector';

/**
 * A timeline of each run on the page: requests, calls, policy decisions, tokens and timings.
 * It records from the moment that it is connected.
 *
 * @attr for - The id of the `<agent-chat>` to follow. Default: all of them.
 */
export class AgentChatInspector extends LitElement {
  static override styles = styles;

  #runs: RunTrace[] = [];
  #connection?: AbortController;

  /** Oldest first, and plain JSON. */
  get runs(): readonly RunTrace[] {
    return this.#runs;
  }

  clear(): void {
    this.#runs = [];
    this.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // What the agent was refused, or told in other runs, is not for its page tools to read.
    this.toggleAttribute('data-agent-private', true);
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    for (const name of TRACED_EVENTS) {
      const listener = (event: Event): void => {
        const id = this.getAttribute('for');
        if (id && (event.composedPath()[0] as Element).id !== id) return;
        record(this.#runs, name, (event as CustomEvent).detail, Date.now());
        this.requestUpdate();
      };
      document.addEventListener(`agent-${name}`, listener, { signal, capture: true });
    }
    addEventListener('pagehide', () => this.#handOver(), { signal });
    addEventListener('pageshow', () => this.#takeOver(), { signal });
    this.#takeOver();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
  }

  protected override render(): TemplateResult {
    const isEmpty = this.#runs.length === 0;
    return html`
      <header>
        <button ?disabled=${isEmpty} @click=${this.#download}>Export JSON</button>
        <button ?disabled=${isEmpty} @click=${this.clear}>Clear</button>
      </header>
      ${isEmpty ? html`<p class="facts">No runs yet. Send a message to see its requests and calls here.</p>` : ''}
      ${repeat(
        this.#runs.toReversed(),
        (run) => run,
        (run) => timeline(run, Date.now()),
      )}
    `;
  }

  /** Traces hold conversations, so only those that the next page will carry on are stored, and only until then. */
  #handOver(): void {
    const unfinished = this.#runs.filter(({ end }) => end === undefined);
    if (unfinished.length > 0) sessionStorage.setItem(this.#storageKey, JSON.stringify(unfinished));
  }

  #takeOver(): void {
    const stored = sessionStorage.getItem(this.#storageKey);
    if (!stored) return;
    sessionStorage.removeItem(this.#storageKey);
    this.#runs = JSON.parse(stored) as RunTrace[];
    this.requestUpdate();
  }

  get #storageKey(): string {
    return `${STORAGE_KEY}:${this.getAttribute('for') ?? ''}`;
  }

  #download(): void {
    const file = new Blob([JSON.stringify({ runs: this.#runs }, null, 2)], { type: 'application/json' });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement('a'), { href, download: 'agent-chat-runs.json' }).click();
    URL.revokeObjectURL(href);
  }
}
