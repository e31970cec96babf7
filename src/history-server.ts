export { createHistoryHandler, type HistoryHandler } from './history-server/handler.ts';
export type { HistoryLimits } from './history-server/limits.ts';
export type { HistoryOptions } from './history-server/options.ts';
