export type { Entry, Thread, ThreadData } from './agent/journal/entries.ts';
export type { AccountRecords, Records, SearchHit } from './agent/journal/records.ts';
export { HistoryError, type HistoryErrorCode } from './history/remote/history-error.ts';
export { remoteHistory, type RemoteHistory, type RemoteHistoryOptions } from './history/remote/remote-history.ts';
