import type { Agent } from '../../agent/api.ts';
import type { View } from '../../agent/view.ts';
import { saveFlag } from '../flags.ts';
import { sessionOf } from '../session.ts';
import type { Panel } from './panel.ts';

/** Streamed text is painted this often. Each paint costs far more than the tokens in it. */
const STREAM_INTERVAL_MS = 60;

const NO_VIEW: View = { threadId: '', status: 'loading', items: [], hasEarlier: false, queue: [] };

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
  #streaming = false;
  #running?: boolean;
  #threadId?: string;

  constructor(panel: Panel, load: () => Promise<Agent>) {
    this.#panel = panel;
    this.#load = load;
  }

  connect(): void {
    if (this.#subscriptions) return this.#read();
    const subscriptions: (() => void)[] = (this.#subscriptions = []);
    const attach = async (): Promise<void> => {
      // The composer gets its first frame to itself. A hidden tab has no frames, and may have a run to resume.
      if (!sessionOf(this.#panel.host) && !document.hidden) await new Promise(requestAnimationFrame);
      if (subscriptions !== this.#subscriptions) return;
      const agent = await this.#load();
      if (subscriptions !== this.#subscriptions) return;
      this.agent = agent;
      subscriptions.push(
        agent.subscribe(() => this.#schedule()),
        agent.on('run-start', () => this.#saveRunning(true)),
        ...(['response', 'run-end'] as const).map((name) => agent.on(name, () => this.#hurry())),
      );
      this.#hurry();
    };
    void this.#panel.attempt(attach());
  }

  disconnect(): void {
    for (const unsubscribe of this.#subscriptions ?? []) unsubscribe();
    this.#subscriptions = undefined;
  }

  announce(text: string): void {
    this.announcement = text;
    this.#paint();
  }

  #hurry(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#streaming = false;
    this.#schedule();
  }

  #schedule(): void {
    this.#timer ??= setTimeout(
      () => {
        this.#timer = undefined;
        this.#read();
        this.#paint();
      },
      this.#streaming ? STREAM_INTERVAL_MS : 0,
    );
  }

  #paint(): void {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#panel.update();
    });
  }

  #read(): void {
    if (!this.agent || !this.#subscriptions) return;
    const before = this.view;
    const view = (this.view = this.agent.view);
    const last = view.items.at(-1);
    this.#streaming = last?.type === 'turn' && last.streaming;
    if (view.status === 'loading') return;
    const running = view.status === 'running' || view.status === 'approval';
    this.#saveRunning(running);
    if (view.threadId !== this.#threadId) {
      this.#panel.composer.restore(!this.#threadId);
      this.#panel.onDemand.tell('reset');
      this.#threadId = view.threadId;
      this.announcement = '';
    } else if (view.status !== before.status) {
      // Emptied as a run starts, so that the same words twice are spoken twice.
      this.announcement = '';
      if (!running && last?.type === 'turn' && before.status !== 'loading') this.#announceReply(last.key, last.text);
    }
  }

  /** As rendered where possible, so that Markdown's punctuation is not read out. */
  #announceReply(key: string, text: string): void {
    this.#paint();
    requestAnimationFrame(() => this.announce(this.#panel.transcript.spokenText(key) || text));
  }

  #saveRunning(running: boolean): void {
    if (running !== this.#running) saveFlag(this.#panel.host, 'run', (this.#running = running));
  }
}
