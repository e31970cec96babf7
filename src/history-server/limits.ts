import * as z from 'zod';
import { numeric } from '../proxy/limits/limits.ts';

const count = numeric(z.int().positive());

export const historyLimitsSchema = z.strictObject({
  accountBytes: count.default(100 * 2 ** 20),
  threads: count.default(20_000),
  bodyBytes: count.default(20 * 2 ** 20),
  requestsPerMinute: count.default(1200),
});

/** Each is for one account. */
export type HistoryLimits = z.output<typeof historyLimitsSchema>;

export const MAX_GRANTS = 1000;

/** An answer holds this much of a thread's entries, and the rest of the entry that reaches it. */
export const PAGE_BYTES = 4 * 2 ** 20;
