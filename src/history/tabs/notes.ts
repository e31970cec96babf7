import type { Tabs } from '../../agent/store.ts';
import { randomId } from '../../common/random-id.ts';
import { usersWithKeys, storagePrefix } from '../storage-prefix.ts';
import { webStorage } from '../web-storage.ts';

export interface SavedNotes extends Pick<Tabs, 'notes' | 'privateNotes' | 'sharedNotes'> {
  /** Drops this tab's notes if the user has signed out since they were saved, and returns whether that is so. */
  dropIfSignedOut(): boolean;
  /** Drops this tab's notes. */
  drop(): void;
}

/**
 * A tab's notes are in `sessionStorage`, and what other tabs may see is in `localStorage`.
 * A sign-out cannot clear the `sessionStorage` of a tab that is on another site. So both areas hold a random `sign-in`
 * value, a sign-out deletes the shared one, and a tab that finds the two different drops its notes.
 */
export function openNotes(prefix: string): SavedNotes {
  const shared = webStorage('localStorage', prefix);
  const own = webStorage('sessionStorage', prefix);
  /** What did not fit in `sessionStorage`. */
  const unsaved = new Map<string, string>();
  let signIn = own.get('sign-in');

  function drop(): void {
    own.clear();
    unsaved.clear();
    signIn = undefined;
  }

  function dropIfSignedOut(): boolean {
    const signedOut = !!signIn && signIn !== shared.get('sign-in');
    if (signedOut) drop();
    return signedOut;
  }

  const read = (key: string): string | undefined => unsaved.get(key) ?? own.get(key);

  /** Deleting saves nothing, so that tidying up after a sign-out leaves no key with the user's id. */
  function keep(key: string, value: string | undefined): void {
    dropIfSignedOut();
    if (!signIn && value) {
      if (!shared.get('sign-in')) shared.set('sign-in', randomId());
      own.set('sign-in', (signIn = shared.get('sign-in')));
    }
    unsaved.delete(key);
    if (!own.set(key, signIn || value ? value : undefined) && value !== undefined) unsaved.set(key, value);
  }

  dropIfSignedOut();
  return {
    notes: {
      get(key) {
        // An empty record says that this tab has no such note, whatever other tabs save.
        const saved = read(`note:${key}`);
        if (saved !== undefined) return saved ? saved.slice(1) : undefined;
        const inherited = shared.get(`note:${key}`);
        if (inherited !== undefined) keep(`note:${key}`, `=${inherited}`);
        return inherited;
      },
      set(key, value) {
        keep(`note:${key}`, value === undefined ? '' : `=${value}`);
        shared.set(`note:${key}`, value);
      },
    },
    privateNotes: { get: (key) => read(`private:${key}`), set: (key, value) => keep(`private:${key}`, value) },
    sharedNotes: { get: (key) => shared.get(`shared:${key}`), set: (key, value) => shared.set(`shared:${key}`, value) },
    dropIfSignedOut,
    drop,
  };
}

/** The users who have notes in this tab. Opening them drops those of anyone who signed out while the tab was away. */
export function usersOfTab(): { user: string; notes: SavedNotes }[] {
  return usersWithKeys(webStorage('sessionStorage', '').keys()).map((user) => ({
    user,
    notes: openNotes(storagePrefix(user)),
  }));
}

/** Deletes all of a user's keys that this tab can reach. */
export function deleteSavedNotes(prefix: string): void {
  webStorage('localStorage', prefix).clear();
  webStorage('sessionStorage', prefix).clear();
}
