// What reading and appending to a healthy database does not need, as one download.
export { createFallback } from './fallback.ts';
export { closeUnsavedRun } from './unsaved-runs.ts';
export { clearThreads, deleteExpired, deleteThread, insertThreads, searchDatabase, updateIndex } from './upkeep.ts';
