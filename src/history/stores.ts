import type { RecordsListener, Store } from '../agent/store.ts';
import { openBrowserRecords } from './indexeddb/browser-records.ts';
import { deleteDatabase } from './indexeddb/database.ts';
import { memoryRecords } from './memory/memory-records.ts';
import { storagePrefix } from './storage-prefix.ts';
import { joinBrowserTabs } from './tabs/browser-tabs.ts';
import { loneTab } from './tabs/lone-tab.ts';

/** History in IndexedDB, shared with the user's other tabs. */
export function openBrowserStore(
  { user, retentionDays }: { user: string; retentionDays?: number },
  listener: RecordsListener,
): Store {
  const prefix = storagePrefix(user);
  return { records: openBrowserRecords(prefix, listener, retentionDays), tabs: joinBrowserTabs(prefix) };
}

/** History that ends with the page. Other pages of the site may have saved some, so a sign-out deletes that too. */
export function openUnsavedStore(user: string): Store {
  const prefix = storagePrefix(user);
  return { records: { ...memoryRecords(), erase: () => deleteDatabase(prefix) }, tabs: loneTab(prefix) };
}
