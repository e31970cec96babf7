import { html, LitElement, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AgentEvents } from '../agent/api.ts';
import { deleteTraces, leaveTraces, takeTraces } from './carried-traces.ts';
import { styles } from './styles.ts';
import { timeline } from './timeline.ts';
import { record, TRACED_EVENTS, type RunTrace } from './trace.ts';

/**
 * A timeline of each run on the page: requests, calls, policy decisions, tokens and timings.
 * It records from the moment that it is connected, and keeps its traces across page loads until the user changes.
 *
 * @attr for - The id of the `<agent-chat>` to follow. Default: all of them.
 */
export class AgentChatInspector extends LitElement {
  static override styles = styles;

  #runs: RunTrace[] = [];
  /** Whose runs these are. */
  #user?: string;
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
    const listen = <Name extends keyof AgentEvents>(name: Name, handle: (detail: AgentEvents[Name]) => void): void => {
      const listener = (event: Event): void => {
        const chat = event.composedPath()[0];
        // An element that is off the page dispatches on the document, which names neither it nor its user.
        if (this.#chatId && (chat as Element).id !== this.#chatId) return;
        if (chat instanceof Element) this.#follow(userOf(chat));
        handle((event as CustomEvent).detail);
        this.requestUpdate();
      };
      document.addEventListener(`agent-${name}`, listener, { signal, capture: true });
    };
    for (const name of TRACED_EVENTS) listen(name, (detail) => record(this.#runs, name, detail, Date.now()));
    listen('user-change', ({ adopted }) => adopted || this.#forget());
    addEventListener('pagehide', () => leaveTraces(this.#user!, this.#chatId, this.#runs), { signal });
    addEventListener('pageshow', ({ persisted }) => persisted && this.#restore(), { signal });
    this.#follow(userOf(this.#chatId ? document.getElementById(this.#chatId) : document.querySelector('agent-chat')));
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

  get #chatId(): string {
    return this.getAttribute('for') ?? '';
  }

  /** A page often sets `user` some time after it has loaded, and only then are that user's traces taken up. */
  #follow(user: string): void {
    if (user === this.#user) return;
    this.#user = user;
    this.#restore();
  }

  #restore(): void {
    this.#runs = takeTraces(this.#user!, this.#chatId);
    this.requestUpdate();
  }

  #forget(): void {
    deleteTraces(this.#chatId);
    this.clear();
  }

  #download(): void {
    const file = new Blob([JSON.stringify({ runs: this.#runs }, null, 2)], { type: 'application/json' });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement('a'), { href, download: 'agent-chat-runs.json' }).click();
    URL.revokeObjectURL(href);
  }
}

function userOf(chat: (Element & { user?: string }) | null): string {
  // Until the tag is defined it has only its attribute.
  return String((chat && 'user' in chat ? chat.user : chat?.getAttribute('user')) ?? '');
}
