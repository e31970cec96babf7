import type { Threads } from './api.ts';
import { Allowlist } from './gate/allowlist.ts';
import { OpenConversations } from './open-conversations.ts';
import type { Parts } from './parts.ts';
import type { Services } from './services.ts';
import type { News, StorageProblem } from './store.ts';
import { threadActions } from './thread-actions.ts';
import { Toolbox } from './tools/toolbox.ts';
import type { View } from './view/view.ts';

/** Everything that belongs to one user. Changing user replaces it whole, so nothing can leak across. */
export class UserScope {
  readonly services: Services;
  readonly conversations: OpenConversations;
  readonly threads: Threads;
  #storageProblem: StorageProblem | undefined;

  constructor(parts: Parts, agent: Pick<Services, 'options' | 'nextOptions' | 'emit' | 'warn' | 'notify'>) {
    const { options, warn, notify } = agent;
    const { records, tabs } = parts.openStore(options(), {
      onProblem: (problem) => {
        this.#storageProblem = problem;
        notify();
      },
      onExpired: () => tabs.tell({ type: 'thread' }),
    });
    const allowlist = new Allowlist(options, warn);
    const builtIns = parts.builtIns({ delete: (id) => this.threads.delete(id) }, records);
    this.services = {
      ...agent,
      records,
      tabs,
      toolbox: new Toolbox(options, builtIns, warn),
      access: () => allowlist.access(),
      model: () => parts.createModel(options()),
    };
    this.conversations = new OpenConversations(this.services);
    this.threads = threadActions(this.services, this.conversations, parts);
    tabs.subscribe((news) => this.#hear(news));
    // Fetched now, so that the first message does not wait for the policy.
    void Promise.resolve().then(this.services.access);
  }

  get view(): View {
    const { current, all } = this.conversations;
    const waitingThreads = all.filter(({ awaitsAnswer }) => awaitsAnswer).map(({ journal }) => journal.thread.id);
    return { ...current.view, waitingThreads, storageProblem: this.#storageProblem };
  }

  async signOut(): Promise<void> {
    // Erasing starts at once, because a site often navigates away as soon as it has called this.
    await Promise.all([this.conversations.stopAll(), this.#erase()]);
    // A thread's first message may have been on its way to the records.
    await this.#erase();
    this.#hear({ type: 'sign-out' });
  }

  /** The store stays open until running calls have been recorded, and `pending` has settled. */
  async close(pending?: Promise<void>): Promise<void> {
    const supervisors = this.conversations.all.map(({ supervisor }) => supervisor);
    for (const supervisor of supervisors) supervisor.close();
    await Promise.allSettled([pending, ...supervisors.map(({ idle }) => idle)]);
    this.services.tabs.close();
    this.services.records.close?.();
  }

  async #erase(): Promise<void> {
    const { records, tabs } = this.services;
    records.forget();
    tabs.signOut();
    await records.erase?.();
    // Another tab may have read its thread again before the deletion.
    tabs.tell({ type: 'thread' });
  }

  #hear(news: News): void {
    const { conversations, services } = this;
    if (news.type === 'thread') void conversations.refresh(news.threadId);
    if (news.type === 'sign-out') {
      services.records.forget();
      void conversations.refresh();
      conversations.show();
    }
    if (news.type === 'live-turn') {
      const active = conversations.find(news.threadId)?.supervisor.active;
      if (active) active.liveTurn = news.turn;
    }
    services.notify();
  }
}
