import { randomId } from '../common/random-id.ts';
import type { AgentOptions } from './api.ts';
import { Conversation } from './conversation.ts';
import type { Services } from './services.ts';

/** The note that holds the id of the thread to open on the next page. */
export function bookmarkNote({ name = '' }: AgentOptions): string {
  return `thread:${name}`;
}

/** The conversation that is showing, and those whose run goes on behind it. */
export class OpenConversations {
  current: Conversation;
  readonly #services: Services;
  readonly #byThread = new Map<string, Conversation>();

  constructor(services: Services) {
    this.#services = services;
    this.current = this.#load(services.tabs.notes.get(this.#bookmarkNote) ?? randomId());
    for (const threadId of this.#withOpenRuns()) this.#load(threadId);
  }

  get all(): Conversation[] {
    return [...this.#byThread.values()];
  }

  find(threadId: string): Conversation | undefined {
    return this.#byThread.get(threadId);
  }

  /** The conversation in which a call is open, which may not be the current one. */
  withCall(callId: string): Conversation {
    return this.all.find(({ supervisor }) => supervisor.active?.openCall(callId)) ?? this.current;
  }

  /** Makes a thread the current one, for this page only. Without an id, it is a new thread. */
  show(threadId = randomId()): void {
    this.current = this.#load(threadId);
    for (const [id, other] of this.#byThread) {
      // Queued behind the journal's writes, since one of them may be about to open a run.
      void other.journal.update(() => {
        if (other !== this.current && !other.hasOpenRun) this.#byThread.delete(id);
        return undefined;
      });
    }
    this.#services.notify();
  }

  /** Shows a thread, on this page and the next, and resolves to its id once it has loaded. */
  async open(threadId = randomId()): Promise<string> {
    this.show(threadId);
    this.bookmark();
    await this.current.loaded;
    return threadId;
  }

  /** Makes the next page open the current thread. */
  bookmark(): void {
    this.#services.tabs.notes.set(this.#bookmarkNote, this.current.journal.thread.id);
  }

  /** Reads one thread again, or all. */
  async refresh(threadId?: string): Promise<void> {
    const affected = this.all.filter(({ journal }) => !threadId || journal.thread.id === threadId);
    await Promise.all(affected.map(({ journal }) => journal.refresh()));
  }

  async stopAll(): Promise<void> {
    await Promise.all(this.all.map((conversation) => conversation.stop({ onlyOwn: true })));
  }

  get #bookmarkNote(): string {
    return bookmarkNote(this.#services.options());
  }

  /** Every tab shares the list, so that a run is found again whichever of them the visitor comes back in. */
  #withOpenRuns(): string[] {
    return this.#services.tabs.sharedNotes.get(`open-${this.#bookmarkNote}`)?.split(' ') ?? [];
  }

  #noteRun(threadId: string, isOpen: boolean): void {
    const ids = this.#withOpenRuns();
    if (ids.includes(threadId) === isOpen) return;
    const next = isOpen ? [...ids, threadId] : ids.filter((id) => id !== threadId);
    this.#services.tabs.sharedNotes.set(`open-${this.#bookmarkNote}`, next.join(' ') || undefined);
  }

  #load(threadId: string): Conversation {
    const conversation: Conversation =
      this.#byThread.get(threadId) ??
      new Conversation(this.#services, threadId, () => this.#noteRun(threadId, conversation.hasOpenRun));
    this.#byThread.set(threadId, conversation);
    return conversation;
  }
}
