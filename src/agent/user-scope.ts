import { Allowlist } from './gate/allowlist.ts';
import type { Threads } from './api.ts';
import { Conversation } from './conversation.ts';
import type { Host } from './services.ts';
import { randomId } from '../common/random-id.ts';
import type { Parts } from './parts.ts';
import type { StorageProblem, StoreEvent } from './store.ts';
import { createThreads } from './thread-actions.ts';
import { Toolbox } from './tools/toolbox.ts';
import type { View } from './view/view.ts';

/** Everything that belongs to one user. Changing user replaces it whole, so nothing can leak across. */
export class Session {
  readonly host: Host;
  readonly threads: Threads;
  current: Conversation;
  #storageProblem: StorageProblem | undefined;
  /** The current conversation, and those whose run goes on behind it. */
  readonly #conversations = new Map<string, Conversation>();
  readonly #unsubscribe: () => void;

  constructor(parts: Parts, agent: Pick<Host, 'options' | 'nextOptions' | 'emit' | 'warn' | 'notify'>) {
    const { options, warn } = agent;
    const store = parts.openStore(options());
    this.threads = createThreads(this, store, parts);
    this.host = {
      ...agent,
      store,
      allowlist: new Allowlist(options, warn),
      toolbox: new Toolbox(options, parts.builtIns(this.threads, store), warn),
      model: () => parts.createModel(options()),
    };
    // So that the first message does not wait for the policy.
    void Promise.resolve().then(() => this.host.allowlist.access());
    this.#unsubscribe = store.subscribe((event) => this.#onStoreEvent(event));
    this.current = this.#conversation(store.note(this.#threadNote) ?? randomId());
  }

  get view(): View {
    const waitingThreads = [...this.#conversations].flatMap(([id, { awaitsApproval }]) => (awaitsApproval ? id : []));
    return { ...this.current.view, waitingThreads, storageProblem: this.#storageProblem };
  }

  /** Makes the next page open the current thread. */
  bookmark(): void {
    this.host.store.setNote(this.#threadNote, this.current.journal.thread.id);
  }

  /** The conversation in which a call is open, which may not be the current one. */
  owner(callId: string): Conversation {
    return (
      [...this.#conversations.values()].find(({ supervisor }) => supervisor.active?.openCall(callId)) ?? this.current
    );
  }

  /** The thread's conversation, if it is the current one or has a run going. */
  find(threadId: string): Conversation | undefined {
    return this.#conversations.get(threadId);
  }

  async open(threadId = randomId()): Promise<string> {
    this.#show(threadId);
    this.bookmark();
    await this.current.loaded;
    return threadId;
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#conversations.values()].map((conversation) => conversation.stop()));
  }

  async signOut(): Promise<void> {
    // Erasing starts at once, because a site often navigates away in the same breath.
    await Promise.all([this.stopAll(), this.host.store.signOut()]);
    // A thread's first message may have been on its way to the store.
    await this.host.store.signOut();
    this.#onStoreEvent({ type: 'sign-out' });
  }

  /** The store stays open until running writes have been recorded, and `pending` has settled. */
  async close(pending?: Promise<void>): Promise<void> {
    const supervisors = [...this.#conversations.values()].map(({ supervisor }) => supervisor);
    for (const supervisor of supervisors) supervisor.close();
    await Promise.allSettled([pending, ...supervisors.map(({ idle }) => idle)]);
    this.#unsubscribe();
    this.host.store.close();
  }

  get #threadNote(): string {
    return `thread:${this.host.options().name ?? ''}`;
  }

  #conversation(threadId: string): Conversation {
    const conversation = this.#conversations.get(threadId) ?? new Conversation(this.host, threadId);
    this.#conversations.set(threadId, conversation);
    return conversation;
  }

  #show(threadId: string): void {
    this.current = this.#conversation(threadId);
    for (const [id, other] of this.#conversations) {
      // In turn with its writes, since one of them may be about to open a run.
      void other.journal.update(() => {
        if (other !== this.current && !other.supervisor.active) this.#conversations.delete(id);
        return undefined;
      });
    }
    this.host.notify();
  }

  async refresh(threadId?: string): Promise<void> {
    const affected = [...this.#conversations].filter(([id]) => id === (threadId ?? id));
    await Promise.all(affected.map(([, { journal }]) => journal.refresh()));
  }

  #onStoreEvent(event: StoreEvent): void {
    if (event.type === 'thread') void this.refresh(event.threadId);
    if (event.type === 'problem') this.#storageProblem = event.problem;
    if (event.type === 'sign-out') {
      void this.refresh();
      this.#show(randomId());
    }
    if (event.type === 'draft') {
      const active = this.#conversations.get(event.threadId)?.supervisor.active;
      if (active) active.draft = event.draft;
    }
    this.host.notify();
  }
}
