import type { Agent } from '../../agent/api.ts';
import type { View } from '../../agent/view/view.ts';
import { saveFlag, type Flag } from '../base/flags.ts';
import type { Panel } from './panel.ts';

/** A run is painted at most this often. Each paint costs far more than the tokens or steps in it. */
const RUN_INTERVAL_MS = 60;

/** Screen readers are told this much of a reply. The rest is in the transcript. */
const MAX_SPOKEN = 2000;

const NO_VIEW: View = { threadId: '', status: 'loading', items: [], hasEarlier: false, queue: [], waitingThreads: [] };

/** Carries the agent's view to the panel, at a pace that the page can afford. */
export class AgentLink {
  agent?: Agent;
  view = NO_VIEW;
  /** For screen readers. */
  announcement = '';

  #panel: Panel;
  #load: () => Promise<Agent>;
  #subscriptions?: (() => void)[];
  #timer?: ReturnType<typeof setTimeout>;
  #frame = 0;
  /** The earliest time for the next paint. */
  #due = 0;
  #flags: Partial<Record<Flag, boolean>> = {};
  /** A run has ended, and screen readers have not yet been told how. */
  #unspoken = false;
  #threadId?: string;

  constructor(panel: Panel, load: () => Promise<Agent>) {
    this.#panel = panel;
    this.#load = load;
  }

  connect(): void {
    this.read();
    if (this.#subscriptions) return;
    const subscriptions: (() => void)[] = (this.#subscriptions = []);
    const attach = async (): Promise<void> => {
      const agent = await this.#load();
      if (subscriptions !== this.#subscriptions) return;
      this.agent = agent;
      subscriptions.push(
        agent.subscribe(() => this.#schedule()),
        agent.on('run-start', () => {
          this.#saveFlag('run', true);
          // Emptied so that the same words twice are spoken twice.
          this.announcement = '';
          this.#unspoken = false;
        }),
        // The last words of a reply do not wait for their turn.
        agent.on('response', () => {
          this.read();
          const last = this.view.items.at(-1);
          if (last?.type === 'turn' && last.text) this.#paint();
        }),
        agent.on('approval', () => this.#hurry()),
        agent.on('run-end', ({ detail }) => {
          this.#unspoken = detail.threadId === this.view.threadId;
          if (!this.#panel.showing) this.announce(detail.text);
          this.#hurry();
        }),
      );
      this.#hurry();
    };
    void this.#panel.attempt(attach(), this.#panel.strings.errorLoad);
  }

  disconnect(): void {
    for (const unsubscribe of this.#subscriptions ?? []) unsubscribe();
    this.#subscriptions = undefined;
  }

  announce(text: string): void {
    this.announcement = text.slice(0, MAX_SPOKEN);
    this.#unspoken = false;
    this.#paint();
  }

  /** Tells how the run ended once that has been rendered, so that Markdown's punctuation is not read out. */
  rendered(): void {
    const text = this.#unspoken && this.view.status === 'idle' && this.#panel.transcript.lastWords();
    if (text) this.announce(text);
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
      this.read();
      this.#paint();
    }, this.#due - performance.now());
  }

  #paint(): void {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#panel.update();
    });
  }

  /** Takes the agent's latest view, without painting it. */
  read(): void {
    this.#panel.composer.followUser();
    if (!this.agent || !this.#subscriptions) return;
    const view = (this.view = this.agent.view);
    const last = view.items.at(-1);
    this.#due = view.status === 'running' ? performance.now() + RUN_INTERVAL_MS : 0;
    if (view.status === 'loading') return;
    this.#saveFlag('run', this.#panel.busy);
    this.#saveFlag('messages', !!last);
    if (last) this.#panel.composer.early = undefined;
    if (view.threadId === this.#threadId) return;
    this.#panel.composer.restore(!this.#threadId);
    this.#panel.onDemand.tell('reset');
    if (this.#threadId) this.announce('');
    this.#threadId = view.threadId;
  }

  #saveFlag(flag: Flag, value: boolean): void {
    if (value !== this.#flags[flag]) saveFlag(this.#panel.host, flag, (this.#flags[flag] = value));
  }
}
