import type { Thread } from '../agent/entries.ts';

/** Names a user's database and channel, and starts their keys and locks. Quoted, so that none is a prefix of another. */
export function scopeOf(user: string): string {
  return `agent-chat:${JSON.stringify(user)}`;
}

export function byRecency(a: Pick<Thread, 'updatedAt'>, b: Pick<Thread, 'updatedAt'>): number {
  return b.updatedAt - a.updatedAt;
}

export function whenAborted(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => (signal.aborted ? resolve(undefined) : signal.addEventListener('abort', resolve)));
}

/** Ends early when the signal aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', end);
  });
}

/** For a failure that is reported elsewhere, or that changes nothing. */
export function ignore(): undefined {}
