import type { Thread } from '../agent/journal/entries.ts';

/** Names a user's database and channel, and starts their keys and locks. Quoted, so that none is a prefix of another. */
export function scopeOf(user: string): string {
  return `agent-chat:${JSON.stringify(user)}`;
}

export function byRecency(a: Pick<Thread, 'updatedAt'>, b: Pick<Thread, 'updatedAt'>): number {
  return b.updatedAt - a.updatedAt;
}

/** For a failure that is reported elsewhere, or that changes nothing. */
export function ignore(): undefined {}
