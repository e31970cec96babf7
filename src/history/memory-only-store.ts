import type { Store } from '../agent/store.ts';
import { scopeOf } from './common.ts';
import { createMemory, createMemoryStore } from './memory-store.ts';

/** A memory store for a page. It saves and shares nothing, but a sign-out still clears every tab of the user. */
export function openMemoryOnlyStore({ user }: { user: string }): Store {
  const memory = createMemory();
  const store = createMemoryStore(memory);
  // Left open in the back/forward cache, where a sign-out then evicts the page.
  const channel = new BroadcastChannel(scopeOf(user));
  channel.onmessage = ({ data }) => data.type === 'sign-out' && createMemoryStore(memory).signOut();
  return {
    ...store,
    async signOut() {
      channel.postMessage({ type: 'sign-out' });
      await store.signOut();
      // Other pages of the site may have saved this user's history.
      await (await import('./sign-out.ts')).eraseSaved(scopeOf(user));
    },
    close() {
      channel.close();
      store.close();
    },
  };
}
