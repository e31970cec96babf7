import { deferRecords, type DeviceRecords, type RecordsListener, type Store } from '../agent/store.ts';
import { openBrowserRecords } from './indexeddb/browser-records.ts';
import { deleteDatabase } from './indexeddb/database.ts';
import { loadExtras } from './load-extras.ts';
import { storagePrefix } from './storage-prefix.ts';
import { joinBrowserTabs } from './tabs/browser-tabs.ts';
import { loneTab } from './tabs/lone-tab.ts';
import { usersOfTab } from './tabs/notes.ts';

const LAST_USER_NOTE = 'last-user';

/** History in IndexedDB, shared with the user's other tabs. */
export function openBrowserStore(
  { user, retentionDays }: { user: string; retentionDays?: number },
  listener: RecordsListener,
): Store {
  const prefix = storagePrefix(user);
  const tabs = joinBrowserTabs(prefix);
  for (const { notes } of usersOfTab()) if (user) notes.privateNotes.set(LAST_USER_NOTE, undefined);
  // Kept among the user's own notes, so that their sign-out deletes it.
  if (user) tabs.privateNotes.set(LAST_USER_NOTE, 'yes');
  return { records: openBrowserRecords(prefix, listener, retentionDays), tabs };
}

/** The named user who last opened their saved history in this tab, unless they have signed out. */
export function lastUser(): string | undefined {
  return usersOfTab().find(({ notes }) => notes.privateNotes.get(LAST_USER_NOTE))?.user;
}

/** History that ends with the page. Other pages of the site may have saved some, so a sign-out deletes that too. */
export function openUnsavedStore(user: string): Store {
  const prefix = storagePrefix(user);
  let memory: DeviceRecords | undefined;
  const load = async (): Promise<DeviceRecords> => {
    if (memory) return memory;
    const { memoryRecords } = await loadExtras();
    return (memory ??= memoryRecords());
  };
  const records = { ...deferRecords(load), forget: () => memory?.forget(), erase: () => deleteDatabase(prefix) };
  return { records, tabs: loneTab(prefix) };
}
