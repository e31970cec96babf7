import type { AgentOptions } from '../agent/api.ts';
import { deferRecords, UNHEARD, type DeviceRecords, type RecordsListener, type Store } from '../agent/store.ts';
import { openBrowserRecords } from './indexeddb/browser-records.ts';
import { deleteDatabase } from './indexeddb/database.ts';
import { loadExtras } from './load-extras.ts';
import { storagePrefix } from './storage-prefix.ts';
import { joinBrowserTabs } from './tabs/browser-tabs.ts';
import { loneTab } from './tabs/lone-tab.ts';
import { usersOfTab } from './tabs/notes.ts';

const LAST_USER_NOTE = 'last-user';

/** History in IndexedDB, shared with the user's other tabs. */
export function openBrowserStore({ user = '', retentionDays }: AgentOptions, listener: RecordsListener): Store {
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

/** History on the site's server, over the browser's own. Its code loads with the first use of the records. */
export function openAccountStore(options: AgentOptions, listener: RecordsListener, latest = () => options): Store {
  const isSaved = globalThis.indexedDB && options.history !== 'memory';
  const local = isSaved ? openBrowserStore(options, listener) : openUnsavedStore(options.user ?? '');
  const openAnonymous = isSaved ? () => openBrowserStore({}, UNHEARD) : undefined;
  let account: Required<DeviceRecords> | undefined;
  const load = async (): Promise<Required<DeviceRecords>> => {
    if (account) return account;
    const { openAccountHistory } = await import('./remote/account-history.ts');
    return (account ??= openAccountHistory({ options, latest, listener, local, openAnonymous }));
  };
  const records: DeviceRecords = {
    ...deferRecords(load),
    mayResume: (id) => account!.mayResume(id),
    forget: () => account?.forget(),
    erase: () => load().then(({ erase }) => erase(), local.records.erase),
    close: () => load().then(({ close }) => close(), local.records.close),
  };
  return { records, tabs: local.tabs };
}
