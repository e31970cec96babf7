import type { Thread } from '../agent/journal/entries.ts';

export function byRecency(a: Pick<Thread, 'updatedAt'>, b: Pick<Thread, 'updatedAt'>): number {
  return b.updatedAt - a.updatedAt;
}
