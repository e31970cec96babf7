import { deleteDB } from 'idb';
import { webStorage } from './web-storage.ts';

/** Deletes all that this tab can reach of a user's, whatever its version. It starts at once, as the page may be leaving. */
export async function eraseSaved(scope: string): Promise<void> {
  webStorage('localStorage', scope).clear();
  webStorage('sessionStorage', scope).clear();
  try {
    if (globalThis.indexedDB) await deleteDB(scope);
  } catch (error) {
    // Where storage is refused there is nothing to delete.
    if ((error as Error).name !== 'SecurityError') throw error;
  }
}
