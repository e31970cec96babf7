import type { Entry } from '../../agent/journal/entries.ts';
import type { Copy } from './copy.ts';

export interface CopyChange {
  /** Without one, the copy is deleted with its entries. */
  copy?: Copy;
  /** Entries that the server has, to keep at hand. */
  entries?: Entry[];
  /** Those kept so far are no longer the thread's. */
  dropEntries?: boolean;
}

/** Where a device keeps one account's copies. */
export interface Copies {
  all(): Promise<Copy[]>;
  get(id: string): Promise<Copy | undefined>;
  /** Those that are at hand of the entries with `from <= id < to`. */
  entries(id: string, from: number, to: number): Promise<Entry[]>;
  /** Makes the change that `plan` returns, if any, with no other in between. Resolves to whether there was one. */
  update(id: string, plan: (copy: Copy | undefined) => CopyChange | undefined): Promise<boolean>;
}

/** Copies that end with the page. */
export function memoryCopies(initial: Copy[] = []): Copies {
  const copies = new Map(initial.map((copy) => [copy.id, copy]));
  const kept = new Map<string, Entry[]>();
  return {
    all: async () => structuredClone([...copies.values()]),
    get: async (id) => structuredClone(copies.get(id)),
    entries: async (id, from, to) => structuredClone(kept.get(id)?.slice(from, to).filter(Boolean) ?? []),
    async update(id, plan) {
      const change = structuredClone(plan(copies.get(id)));
      if (!change) return false;
      const { copy, entries = [], dropEntries } = change;
      if (!copy || dropEntries) kept.delete(id);
      if (!copy) {
        copies.delete(id);
        return true;
      }
      copies.set(id, copy);
      const known = kept.get(id) ?? [];
      for (const entry of entries) known[entry.id] = entry;
      kept.set(id, known);
      return true;
    },
  };
}
