import { randomId } from '../../common/random-id.ts';
import type { Notes } from '../../agent/store.ts';
import { webStorage } from '../web-storage.ts';

export interface SavedNotes extends Notes {
  /** Drops this tab's notes if the user has signed out since they were saved, and returns whether that is so. */
  dropIfSignedOut(): boolean;
  /** Drops this tab's notes. */
  drop(): void;
}

/**
 * Each note is saved in `sessionStorage` for this tab, and in `localStorage` for new tabs to start from.
 * A sign-out cannot clear the `sessionStorage` of a tab that is on another site. So both areas hold a random `sign-in`
 * value, a sign-out deletes the shared one, and a tab that finds the two different drops its notes.
 */
export function openNotes(prefix: string): SavedNotes {
  const shared = webStorage('localStorage', prefix);
  const own = webStorage('sessionStorage', prefix);
  const unsaved = new Map<string, string | undefined>();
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

  function keep(key: string, value: string | undefined): void {
    if (!signIn) {
      if (!shared.get('sign-in')) shared.set('sign-in', randomId());
      own.set('sign-in', (signIn = shared.get('sign-in')));
    }
    // An empty record says that this tab has no such note, whatever other tabs save.
    if (own.set(`note:${key}`, value === undefined ? '' : `=${value}`)) unsaved.delete(key);
    else unsaved.set(key, value);
  }

  dropIfSignedOut();
  return {
    get(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      const saved = own.get(`note:${key}`);
      if (saved !== undefined) return saved ? saved.slice(1) : undefined;
      const inherited = shared.get(`note:${key}`);
      if (inherited !== undefined) keep(key, inherited);
      return inherited;
    },
    set(key, value) {
      dropIfSignedOut();
      keep(key, value);
      shared.set(`note:${key}`, value);
    },
    dropIfSignedOut,
    drop,
  };
}

/** Deletes all of a user's keys that this tab can reach. */
export function deleteSavedNotes(prefix: string): void {
  webStorage('localStorage', prefix).clear();
  webStorage('sessionStorage', prefix).clear();
}
