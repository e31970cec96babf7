import { anySignal, pause, whenAborted } from '../../common/abort.ts';
import { randomId } from '../../common/random-id.ts';
import type { News, Tabs } from '../../agent/store.ts';
import { loadExtras } from '../load-extras.ts';
import type { lease } from './lease.ts';
import { deleteSavedNotes, openNotes } from './notes.ts';
import { webStorage } from '../web-storage.ts';

/** How long a thread must go undriven before a following tab takes it, so that its own tab can reload or navigate. */
const TAKEOVER_MS = 3000;
const LIVE_TURN_INTERVAL_MS = 100;

type Message = News | { type: 'driving'; threadId: string; claim: string };

const webLock: typeof lease = (name, signal, work) =>
  navigator.locks.request(name, { signal }, work).catch((error) => {
    if (error !== signal.reason) throw error;
  });

/**
 * Joins a user's other tabs. A message or a contested lock would evict a page from the back/forward cache, so the page
 * leaves on `pagehide`. When it is shown again it joins again, and assumes that any thread has changed.
 */
export function joinBrowserTabs(prefix: string): Tabs {
  const { drop: dropNotes, dropIfSignedOut, ...notes } = openNotes(prefix);
  const listeners: ((news: News) => void)[] = [];
  const open = new AbortController();
  let shown: AbortController;
  let hidden = new AbortController();
  let channel: BroadcastChannel | undefined;
  /** The latest claim that another tab has made on each thread. */
  const claims = new Map<string, string>();
  /** This tab's own claims, which outlast the page, so that it resumes at once after a reload. */
  const ownClaims = webStorage('sessionStorage', `${prefix}drove:`);
  const liveTurns = new Map<string, Message>();

  function hear(news: News): void {
    if (news.type === 'sign-out') dropNotes();
    for (const listener of listeners) listener(news);
  }

  function join(): void {
    shown = new AbortController();
    channel = new BroadcastChannel(prefix);
    channel.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.type !== 'driving') return hear(data);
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

  function post(message: Message): void {
    // A write that ends after the store has closed is still news to the others.
    const sender = channel ?? new BroadcastChannel(prefix);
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
      hear({ type: dropIfSignedOut() ? 'sign-out' : 'thread' });
    },
    { signal: open.signal },
  );

  return {
    ...notes,
    async drive(threadId, options, work) {
      const lock = navigator.locks ? webLock : (await loadExtras()).lease;
      if (!channel) await whenAborted(anySignal([options.signal, hidden.signal]));
      const page = shown.signal;
      const lost = new AbortController();
      const signal = anySignal([options.signal, page, lost.signal]);
      let claimWhenFree: string | undefined;
      let working: Promise<void> | undefined;

      async function whileLocked(): Promise<void> {
        const latest = claims.get(threadId) ?? '';
        // Another tab's run is taken over only on the second look, if nobody has claimed it since the first.
        const isOurs = options.began || ownClaims.get(threadId) || latest === claimWhenFree;
        claimWhenFree = latest;
        if (!isOurs || signal.aborted) return;
        const claim = randomId();
        ownClaims.set(threadId, claim);
        post({ type: 'driving', threadId, claim });
        working = work(signal);
        // A hidden page is frozen before its work can end, and must not keep the lock.
        await Promise.race([Promise.allSettled([working]), whenAborted(page)]);
      }

      while (!signal.aborted) {
        await lock(prefix + threadId, signal, whileLocked, () => lost.abort());
        if (working) return working;
        await pause(TAKEOVER_MS, signal);
      }
    },
    tell(news) {
      if (news.type !== 'live-turn') return post(news);
      if (!liveTurns.size) {
        setTimeout(() => {
          liveTurns.forEach(post);
          liveTurns.clear();
        }, LIVE_TURN_INTERVAL_MS);
      }
      liveTurns.set(news.threadId, news);
    },
    subscribe: (listener) => void listeners.push(listener),
    signOut() {
      dropNotes();
      deleteSavedNotes(prefix);
      post({ type: 'sign-out' });
    },
    close() {
      open.abort();
      leave();
    },
  };
}
