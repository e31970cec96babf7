import type { Store } from '../agent/store.ts';
import { scopeOf } from './common.ts';
import { createMemory, createMemoryStore } from './memory-store.ts';
import { eraseSaved } from './sign-out.ts';

/** Saves and shares nothing, but in a page a sign-out still clears every tab of the user. */
export function openMemoryOnlyStore({ user }: { user: string }): Store {
  const memory = createMemory();
  const store = createMemoryStore(memory);
  // Node has channels too, but no tabs, and an open one would keep the process alive.
  if (typeof document === 'undefined') return store;
  // Left open in the back/forward cache, where a sign-out then evicts the page.
  const channel = new BroadcastChannel(scopeOf(user));
  channel.onmessage = ({ data }) => data.type === 'sign-out' && createMemoryStore(memory).signOut();
  return {
    ...store,
    async signOut() {
      channel.postMessage({ type: 'sign-out' });
      // Other pages of the site may have saved this user's history.
      await Promise.all([store.signOut(), eraseSaved(scopeOf(user))]);
    },
    close() {
      channel.close();
      store.close();
    },
  };
}
