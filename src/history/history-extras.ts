// What reading and appending to a healthy database, on a secure page, does not need. It is one download.
export { createFallback } from './indexeddb/fallback.ts';
export { closeUnsavedRun } from './indexeddb/unsaved-runs.ts';
export {
  clearThreads,
  deleteExpired,
  deleteThread,
  insertThreads,
  searchDatabase,
  updateIndex,
} from './indexeddb/upkeep.ts';
export { memoryRecords } from './memory/memory-records.ts';
export { lease } from './tabs/lease.ts';
