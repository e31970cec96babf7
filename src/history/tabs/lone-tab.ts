import type { News, Notes, Tabs } from '../../agent/store.ts';
import { deleteSavedNotes } from './notes.ts';

/** For history that is not saved: this tab drives every thread, and shares nothing with others but a sign-out. */
export function loneTab(prefix: string): Tabs {
  const notes = new Map<string, string | undefined>();
  const access: Notes = { get: (key) => notes.get(key), set: (key, value) => void notes.set(key, value) };
  /** The latest work on each thread, which the next waits for. */
  const driving = new Map<string, Promise<unknown>>();
  // Node has channels too, but no tabs, and an open one would keep the process alive.
  // It is left open in the back/forward cache, where a sign-out then evicts the page.
  const channel = typeof document === 'undefined' ? undefined : new BroadcastChannel(prefix);

  return {
    notes: access,
    privateNotes: access,
    sharedNotes: access,
    drive(threadId, { signal }, work) {
      const working = Promise.resolve(driving.get(threadId)).then(() => (signal.aborted ? undefined : work(signal)));
      driving.set(threadId, Promise.allSettled([working]));
      return working;
    },
    tell() {},
    subscribe(listener) {
      channel?.addEventListener('message', ({ data }: MessageEvent<News>) => {
        if (data.type !== 'sign-out') return;
        notes.clear();
        listener(data);
      });
    },
    signOut() {
      notes.clear();
      deleteSavedNotes(prefix);
      channel?.postMessage({ type: 'sign-out' } satisfies News);
    },
    close: () => channel?.close(),
  };
}
