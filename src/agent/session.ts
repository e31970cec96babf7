import { Allowlist } from './allowlist.ts';
import type { AgentOptions, ThreadExport, Threads } from './api.ts';
import { Conversation } from './conversation.ts';
import type { Host } from './host.ts';
import { randomId } from './ids.ts';
import { Journal } from './journal.ts';
import type { Model } from './model.ts';
import type { StorageProblem, Store, StoreEvent } from './store.ts';
import { Toolbox, type BuiltIns } from './toolbox.ts';

const MAX_SEARCH_HITS = 50;

/** The parts that an agent is wired to. */
export interface Parts {
  openStore(options: AgentOptions): Store;
  createModel(options: AgentOptions): Model;
  builtIns(threads: Threads, store: Store): BuiltIns;
  loadTransfer(): Promise<{
    exportThreads(store: Store, id?: string): Promise<ThreadExport>;
    exportMarkdown(store: Store, id?: string): Promise<string>;
    importThreads(store: Store, data: unknown): Promise<string[]>;
  }>;
}

/** Everything that belongs to one user. Changing user replaces it whole, so nothing can leak across. */
export class Session {
  readonly host: Host;
  readonly threads: Threads;
  current: Conversation;
  storageProblem: StorageProblem | undefined;
  /** The current conversation, and those whose run goes on behind it. */
  readonly #conversations = new Map<string, Conversation>();
  readonly #unsubscribe: () => void;

  constructor(parts: Parts, agent: Pick<Host, 'options' | 'nextOptions' | 'emit' | 'warn' | 'notify'>) {
    const { options, warn } = agent;
    const store = parts.openStore(options());
    this.threads = this.#createThreads(store, parts);
    this.host = {
      ...agent,
      store,
      allowlist: new Allowlist(options, warn),
      toolbox: new Toolbox(options, parts.builtIns(this.threads, store), warn),
      model: () => parts.createModel(options()),
    };
    this.#unsubscribe = store.subscribe((event) => this.#onStoreEvent(event));
    this.current = this.#conversation(store.note(this.#threadNote) ?? randomId());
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

  async stopAll(): Promise<void> {
    await Promise.all([...this.#conversations.values()].map((conversation) => conversation.stop()));
  }

  async signOut(): Promise<void> {
    // Erasing starts at once, because a site often navigates away in the same breath.
    await Promise.all([this.stopAll(), this.host.store.signOut()]);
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

  async #refresh(threadId?: string): Promise<void> {
    const affected = [...this.#conversations].filter(([id]) => id === (threadId ?? id));
    await Promise.all(affected.map(([, { journal }]) => journal.refresh()));
  }

  #onStoreEvent(event: StoreEvent): void {
    if (event.type === 'thread') void this.#refresh(event.threadId);
    if (event.type === 'problem') this.storageProblem = event.problem;
    if (event.type === 'sign-out') {
      void this.#refresh();
      this.#show(randomId());
    }
    if (event.type === 'draft') {
      const active = this.#conversations.get(event.threadId)?.supervisor.active;
      if (active) active.draft = event.draft;
    }
    this.host.notify();
  }

  #createThreads(store: Store, { loadTransfer }: Parts): Threads {
    const existing = async (id: string): Promise<void> => {
      if (!this.#conversations.has(id) && !(await store.thread(id)))
        throw new RangeError(`There is no thread "${id}".`);
    };
    const open = async (id: string): Promise<string> => {
      this.#show(id);
      this.bookmark();
      await this.current.loaded;
      return id;
    };
    const afterDeleting = async (id?: string): Promise<void> => {
      await this.#refresh(id);
      if (!id || id === this.current.journal.thread.id) await open(randomId());
    };
    return {
      list: async () =>
        (await store.threads()).map(({ id, title, createdAt, updatedAt }) => ({ id, title, createdAt, updatedAt })),
      open: async (id) => {
        await existing(id);
        await open(id);
      },
      create: () => open(randomId()),
      rename: async (id, title) => {
        await existing(id);
        const journal = this.#conversations.get(id)?.journal ?? new Journal(store, id, () => {});
        await journal.refresh();
        await journal.update(() => ({ thread: { title: title.trim() } }));
      },
      search: (query) => store.search(query, MAX_SEARCH_HITS),
      delete: async (id) => {
        await this.#conversations.get(id)?.stop();
        await store.delete(id);
        await afterDeleting(id);
      },
      clear: async () => {
        await this.stopAll();
        await store.clear();
        await afterDeleting();
      },
      export: async (id) => (await loadTransfer()).exportThreads(store, id),
      exportMarkdown: async (id) => (await loadTransfer()).exportMarkdown(store, id),
      import: async (data) => (await loadTransfer()).importThreads(store, data),
    };
  }
}
