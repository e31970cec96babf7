import { messageOf } from '../common/error-message.ts';
import type { Threads } from './api.ts';
import { isOnServer } from './check-options.ts';
import { Allowlist } from './gate/allowlist.ts';
import { bookmarkNote, OpenConversations } from './open-conversations.ts';
import type { Parts } from './parts.ts';
import type { Services } from './services.ts';
import {
  closeStore,
  eraseStore,
  UNHEARD,
  type News,
  type RecordsListener,
  type Store,
  type UnsentThread,
} from './store.ts';
import { threadActions } from './thread-actions.ts';
import { Toolbox } from './tools/toolbox.ts';
import type { View } from './view/view.ts';
import { adoptVisit, hasVisit, trackVisit } from './visit.ts';

type AgentServices = Pick<Services, 'options' | 'nextOptions' | 'emit' | 'warn' | 'notify' | 'notifyOfHistory'>;

/** Everything that belongs to one user. Changing user replaces it whole, so nothing can leak across. */
export class UserScope {
  readonly services: Services;
  readonly conversations: OpenConversations;
  readonly threads: Threads;
  /** Settles once the scope has closed and written its last. */
  closed: Promise<void> | undefined;
  readonly #store: Store;
  #storage: Pick<View, 'storageProblem' | 'account'> = {};

  /** `anonymous` is the scope that this one replaces, if that had no user and the same kind of history. */
  constructor(parts: Parts, agent: AgentServices, anonymous?: UserScope) {
    const { options, warn, notify } = agent;
    const listener: RecordsListener = {
      onProblem: (problem) => {
        this.#storage.storageProblem = problem;
        notify();
      },
      onAccount: (status) => {
        this.#storage.account = status;
        notify();
      },
      onChanged: (threadId) => {
        // Each tab watches its own threads.
        if (!threadId) this.services.changed();
        this.#hear({ type: 'thread', threadId });
      },
    };
    this.#store = parts.openStore(options(), listener, options);
    // An account takes anonymous threads only when the visitor chooses.
    const { records, tabs } = isOnServer(options())
      ? this.#store
      : options().user
        ? this.#signIn(parts, agent, anonymous)
        : trackVisit(this.#store);
    const allowlist = new Allowlist(options, warn);
    const builtIns = parts.builtIns({ delete: (id) => this.threads.delete(id) }, records);
    this.services = {
      ...agent,
      records,
      tabs,
      toolbox: new Toolbox(options, builtIns, warn),
      secretsByCall: new Map(),
      access: () => allowlist.access(),
      model: () => parts.createModel(options()),
      changed: (threadId) => {
        tabs.tell({ type: 'thread', threadId });
        agent.notifyOfHistory();
      },
    };
    this.conversations = new OpenConversations(this.services);
    this.threads = threadActions(this.services, this.conversations, parts);
    tabs.subscribe((news) => this.#hear(news));
    // Fetched now, so that the first message does not wait for the policy.
    void Promise.resolve().then(this.services.access);
  }

  get view(): Omit<View, 'historyVersion'> {
    const { current, all } = this.conversations;
    const waiting = all.filter(({ status }) => status === 'approval' || status === 'interrupted');
    return {
      ...current.view,
      waitingThreads: waiting.map(({ journal }) => journal.thread.id),
      hasOpenRun: all.some(({ supervisor }) => supervisor.active),
      ...this.#storage,
    };
  }

  /** Whether this tab has written to this history, anonymously, during this visit. */
  get hasVisit(): boolean {
    return hasVisit(this.#store);
  }

  async signOut(): Promise<UnsentThread[]> {
    const unsent = await eraseStore(this.services, this.conversations.stopAll());
    this.#hear({ type: 'sign-out' });
    return unsent;
  }

  /** The store stays open until running calls have been recorded, and `pending` has settled. */
  close(pending?: Promise<void>): Promise<void> {
    const supervisors = this.conversations.all.map(({ supervisor }) => supervisor);
    for (const supervisor of supervisors) supervisor.close();
    const idle = Promise.allSettled([pending, ...supervisors.map((supervisor) => supervisor.idle)]);
    return (this.closed = idle.then(() => closeStore(this.services)));
  }

  /** The sign-in may have been a page load, so the anonymous history is looked at even if this page never used it. */
  #signIn(parts: Parts, { options, warn }: AgentServices, previous?: UserScope): Store {
    const anonymous = previous ? previous.#store : parts.openStore({ ...options(), user: '' }, UNHEARD);
    // Closed records still answer, and let go of their database after each use.
    if (!previous) closeStore(anonymous);
    return adoptVisit(anonymous, this.#store, {
      bookmark: bookmarkNote(options()),
      settled: previous?.closed,
      onError: (error) => warn(`This visit's threads are still in the anonymous history: ${messageOf(error)}`),
    });
  }

  #hear(news: News): void {
    const { conversations, services } = this;
    if (news.type === 'live-turn') {
      const active = conversations.find(news.threadId)?.supervisor.active;
      if (active) active.liveTurn = news.turn;
    } else if (news.type === 'thread') {
      void conversations.refresh(news.threadId);
    } else {
      services.records.forget();
      services.secretsByCall.clear();
      void conversations.refresh();
      conversations.show();
      services.emit('user-change', { adopted: false });
    }
    if (news.type === 'live-turn') services.notify();
    else services.notifyOfHistory();
  }
}
