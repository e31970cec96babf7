import type { Thread } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import type { Notes, Store } from '../../agent/store.ts';
import { byRecency } from '../by-recency.ts';
import { moveThreads } from './local-threads.ts';

/** This browser's threads that may or may not be an account's, which only the visitor can say. */
export class LocalOffer {
  readonly #stores: Store[];
  readonly #notes: Notes;
  /** Holds the time of the latest thread that the visitor chose to leave here. */
  readonly #declinedNote: string;

  constructor(stores: Store[], notes: Notes, account: string) {
    this.#stores = stores;
    this.#notes = notes;
    this.#declinedNote = `left-here:${account}`;
  }

  /** Those that the visitor has not decided about, the latest first. */
  async threads(): Promise<Thread[]> {
    return (await Promise.all(this.#stores.map((store) => this.#undecided(store)))).flat().sort(byRecency);
  }

  async accept(account: Records, self: string): Promise<void> {
    for (const store of this.#stores) {
      await moveThreads(store.records, await this.#undecided(store), account, self);
      store.tabs.tell({ type: 'thread' });
    }
  }

  async decline(): Promise<void> {
    const [latest] = await this.threads();
    if (latest) this.#notes.set(this.#declinedNote, String(latest.updatedAt));
  }

  async #undecided({ records }: Store): Promise<Thread[]> {
    const declinedAt = Number(this.#notes.get(this.#declinedNote) ?? -Infinity);
    return (await records.threads()).filter(({ updatedAt }) => updatedAt > declinedAt);
  }
}
