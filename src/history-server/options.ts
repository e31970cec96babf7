import * as z from 'zod';
import type { Counters } from '../proxy/limits/counters.ts';
import { numeric } from '../proxy/limits/limits.ts';
import { parseOrExplain, type ProxyOptions } from '../proxy/settings/proxy-options.ts';
import { isUrl } from './database/connect.ts';
import { historyLimitsSchema, type HistoryLimits } from './limits.ts';

export interface HistoryOptions {
  /** A PostgreSQL URL, or a folder for the embedded database. */
  database: string;
  /** The proxy's. The `id` that it returns names the account, and a visitor without one is refused. */
  authorize: NonNullable<ProxyOptions['authorize']>;
  /** Other origins whose pages may call it, written like policy keys. Default: only its own. */
  origins?: string[];
  limits?: Partial<HistoryLimits>;
  /** Threads untouched for this long are deleted. Default: never. */
  retentionDays?: number;
  /** Where requests are counted. Default: this process's memory. */
  counters?: Counters;
  /** Hears of failures that are not the visitor's. Default: the console. */
  onError?(error: unknown): void;
}

const callback = z.custom((value) => typeof value === 'function', 'Expected a function');

const optionsSchema = z.strictObject({
  database: z
    .string('Expected a PostgreSQL URL or a folder')
    .trim()
    .min(1)
    .refine(
      // Anything else that looks like a connection string would become a folder with a password in its name.
      (text) => isUrl(text) || !/^["']|^[a-z][\w+.-]+:|\b(host|dbname|password)=/i.test(text),
      'Expected a folder, or an address that starts with postgres:// or postgresql://',
    ),
  authorize: callback,
  origins: z.array(z.string()).optional(),
  limits: historyLimitsSchema.prefault({}),
  retentionDays: numeric(z.number().positive()).optional(),
  counters: z.object({ add: callback }).optional(),
  onError: callback.optional(),
});

/** Throws an error that names the option at fault. */
export function resolveOptions(options: HistoryOptions): HistoryOptions & { limits: HistoryLimits } {
  const { database, limits, retentionDays } = parseOrExplain(
    optionsSchema,
    options,
    "The history's options are not valid",
  );
  return { ...options, database, limits, retentionDays };
}
