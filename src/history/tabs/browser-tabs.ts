import { pause, whenAborted } from '../../common/abort.ts';
import { randomId } from '../../common/random-id.ts';
import type { Store, StoreEvent } from '../../agent/store.ts';
import type { lease } from './lease.ts';
import { webStorage } from '../web-storage.ts';

/** How long a thread must go undriven before a following tab takes it, so that its own tab can reload or navigate. */
export const TAKEOVER_MS = 3000;
const DRAFT_INTERVAL_MS = 100;

type Message = StoreEvent | { type: 'driving'; threadId: string; claim: string };

export interface Tabs extends Pick<Store, 'drive' | 'shareDraft' | 'close'> {
  tell(event: StoreEvent): void;
}

const webLock: typeof lease = (name, signal, work) =>
  navigator.locks.request(name, { signal }, work).catch((error) => {
    if (error !== signal.reason) throw error;
  });

/**
 * Joins a user's other stores. A page in the back/forward cache is evicted by a message or by contention for a lock,
 * so it leaves on `pagehide`, and calls `onReturn` once it has joined again.
 */
export function joinTabs(scope: string, onEvent: (event: StoreEvent) => void, onReturn: () => void): Tabs {
  const open = new AbortController();
  let shown: AbortController;
  let hidden = new AbortController();
  let channel: BroadcastChannel | undefined;
  /** The latest claim that another store has made on each thread. */
  const claims = new Map<string, string>();
  /** This tab's own claims, which outlast the page, so that it resumes at once after a reload. */
  const ownClaims = webStorage('sessionStorage', `${scope}drove:`);
  const drafts = new Map<string, Message>();

  function join(): void {
    shown = new AbortController();
    channel = new BroadcastChannel(scope);
    channel.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.type !== 'driving') return onEvent(data);
      claims.set(data.threadId, data.claim);
      if (ownClaims.get(data.threadId) !== data.claim) ownClaims.set(data.threadId, undefined);
    };
    hidden.abort();
  }

  function leave(): void {
    hidden = new AbortController();
    shown.abort();
    channel?.close();
    channel = undefined;
  }

  function tell(message: Message): void {
    // A write that ends after the store has closed is still news to the others.
    const sender = channel ?? new BroadcastChannel(scope);
    sender.postMessage(message);
    if (!channel) sender.close();
  }

  join();
  addEventListener('pagehide', leave, { signal: open.signal });
  addEventListener(
    'pageshow',
    () => {
      if (channel) return;
      join();
      onReturn();
    },
    { signal: open.signal },
  );

  return {
    tell,
    async drive(threadId, options, work) {
      const lock = navigator.locks ? webLock : (await import('./lease.ts')).lease;
      if (!channel) await whenAborted(AbortSignal.any([options.signal, hidden.signal]));
      const page = shown.signal;
      const lost = new AbortController();
      const signal = AbortSignal.any([options.signal, page, lost.signal]);
      let claimWhenFree: string | undefined;
      let working: Promise<void> | undefined;

      async function whileLocked(): Promise<void> {
        const latest = claims.get(threadId) ?? '';
        const isOurs = options.began || ownClaims.get(threadId) || latest === claimWhenFree;
        claimWhenFree = latest;
        if (!isOurs || signal.aborted) return;
        const claim = randomId();
        ownClaims.set(threadId, claim);
        tell({ type: 'driving', threadId, claim });
        working = work(signal);
        // A hidden page is frozen before its work can end, and must not keep the lock.
        await Promise.race([Promise.allSettled([working]), whenAborted(page)]);
      }

      while (!signal.aborted) {
        await lock(scope + threadId, signal, whileLocked, () => lost.abort());
        if (working) return working;
        await pause(TAKEOVER_MS, signal);
      }
    },
    shareDraft(threadId, draft) {
      if (!drafts.size) {
        setTimeout(() => {
          drafts.forEach(tell);
          drafts.clear();
        }, DRAFT_INTERVAL_MS);
      }
      drafts.set(threadId, { type: 'draft', threadId, draft });
    },
    close() {
      open.abort();
      leave();
    },
  };
}
