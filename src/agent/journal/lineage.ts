import type { Entry, Fact } from './entries.ts';

/** Makes facts into entries, each the child of the one before. */
export function chain(facts: readonly Fact[], { id, parent, at }: Pick<Entry, 'id' | 'parent' | 'at'>): Entry[] {
  return facts.map((fact, index) => ({ ...fact, id: id + index, parent: index ? id + index - 1 : parent, at }));
}

/** Adds the entries that descend from one of `family` to it. They come oldest first, so the last added is the latest. */
export function addDescendants(family: Set<number | null>, entries: readonly Entry[]): void {
  for (const { id, parent } of entries) if (family.has(parent)) family.add(id);
}
