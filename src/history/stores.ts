import type { Store, StoreEvent } from '../agent/store.ts';
import { ignore, scopeOf } from './storage-prefix.ts';
import { eraseSaved } from './sign-out.ts';

/** Saves and shares nothing, but in a page a sign-out still clears every tab of the user. */
export function openMemoryOnlyStore({ user }: { user: string }): Store {
  const memory = import('./memory/memory-store.ts').then(({ createMemoryStore }) => createMemoryStore());
  const notes = new Map<string, string | undefined>();
  const listeners = new Set<(event: StoreEvent) => void>();
  // Node has channels too, but no tabs, and an open one would keep the process alive.
  // It is left open in the back/forward cache, where a sign-out then evicts the page.
  const channel = typeof document === 'undefined' ? undefined : new BroadcastChannel(scopeOf(user));

  async function forget(): Promise<void> {
    notes.clear();
    await (await memory).signOut();
  }

  channel?.addEventListener('message', async ({ data }: MessageEvent<StoreEvent>) => {
    if (data.type !== 'sign-out') return;
    await forget();
    for (const listener of listeners) listener(data);
  });

  const immediate: Partial<Store> = {
    note: (key) => notes.get(key),
    setNote: (key, value) => void notes.set(key, value),
    shareDraft: ignore,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async signOut() {
      channel?.postMessage({ type: 'sign-out' });
      // Other pages of the site may have saved this user's history.
      await Promise.all([forget(), channel && eraseSaved(scopeOf(user))]);
    },
    close: () => channel?.close(),
  };
  // Every other method is asynchronous, so it can wait for code that most pages never need.
  return new Proxy(immediate, {
    get: (_, method: keyof Store) =>
      immediate[method] ?? (async (...args: unknown[]) => Reflect.apply((await memory)[method], undefined, args)),
  }) as Store;
}
