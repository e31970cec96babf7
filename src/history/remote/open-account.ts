import type { AgentOptions } from '../../agent/api.ts';
import type { AccountRecords, Records } from '../../agent/journal/records.ts';
import { RECORD_METHODS, type RecordsListener } from '../../agent/store.ts';
import { ignore } from '../../common/ignore.ts';
import { copiesName, storagePrefix } from '../storage-prefix.ts';
import { memoryCopies } from './copies.ts';
import { remoteHistory } from './remote-history.ts';
import { SavedCopies } from './saved-copies.ts';
import { syncedRecords, type SyncedRecords, type SyncOptions } from './synced-records.ts';

const DAY_MS = 86_400_000;

/** The records that the options name. `latest` is asked for `headers` each time, since a page may set them late. */
export function serverOf(
  { history, historyUrl, credentials }: AgentOptions,
  latest: () => AgentOptions,
): AccountRecords {
  if (typeof history === 'object') return history;
  return remoteHistory({
    url: historyUrl!,
    credentials,
    headers() {
      const { headers = {} } = latest();
      return typeof headers === 'function' ? headers() : headers;
    },
  });
}

export function checkRecords(records: Records): void {
  const missing = RECORD_METHODS.filter((name) => typeof records[name] !== 'function');
  if (missing.length) throw new TypeError(`The object given as history lacks these methods: ${missing.join(', ')}.`);
}

interface Opening extends Pick<SyncOptions, 'server' | 'self' | 'problem' | 'onProblem'> {
  account: string;
  /** Whether anything may be saved in this browser. */
  isSaved: boolean;
  listener: RecordsListener;
}

/** One account's records, with this device's copies of them. Once closed, they save nothing more on the device. */
export function openAccount({ user = '', retentionDays }: AgentOptions, opening: Opening): SyncedRecords {
  const { account, isSaved, listener, ...sync } = opening;
  const name = copiesName(storagePrefix(user));
  const saved = isSaved ? new SavedCopies(name, account, () => listener.onProblem('unavailable')) : undefined;
  const records = syncedRecords({ ...sync, copies: saved ?? memoryCopies(), onChanged: listener.onChanged });
  if (retentionDays) deleteExpired(records, retentionDays, listener).catch(ignore);
  return {
    ...records,
    close() {
      records.close();
      saved?.leave();
    },
  };
}

async function deleteExpired(records: Records, retentionDays: number, listener: RecordsListener): Promise<void> {
  const before = Date.now() - retentionDays * DAY_MS;
  const expired = (await records.threads()).filter(({ updatedAt }) => updatedAt < before);
  for (const { id } of expired) await records.delete(id);
  if (expired.length) listener.onChanged();
}
