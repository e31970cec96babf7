import { randomId } from '../../common/random-id.ts';
import type { Store } from '../../agent/store.ts';
import { webStorage, type WebStorage } from '../web-storage.ts';

export interface Notes extends Pick<Store, 'note' | 'setNote'> {
  /** Drops this tab's notes if the user has signed out since they were saved, and returns whether that is so. */
  dropIfSignedOut(): boolean;
  /** Drops this tab's notes. */
  drop(): void;
}

/**
 * Each note is saved for this tab and, as a start for new tabs, in `shared`. Sign-out cannot reach into a tab that is
 * on another page, so a tab's notes carry the id of the sign-in, which sign-out deletes from `shared`.
 */
export function openNotes(scope: string, shared: WebStorage): Notes {
  const own = webStorage('sessionStorage', scope);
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
    note(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      const saved = own.get(`note:${key}`);
      if (saved !== undefined) return saved ? saved.slice(1) : undefined;
      const inherited = shared.get(`note:${key}`);
      if (inherited !== undefined) keep(key, inherited);
      return inherited;
    },
    setNote(key, value) {
      dropIfSignedOut();
      keep(key, value);
      shared.set(`note:${key}`, value);
    },
    dropIfSignedOut,
    drop,
  };
}
