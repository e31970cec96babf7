import { HistoryError } from '../history/remote/history-error.ts';
import type { Counters } from '../proxy/limits/counters.ts';
import type { HistoryOptions } from './options.ts';
import { nameSchema } from './read-call.ts';

const MINUTE_SECONDS = 60;

/** Asks `authorize` whose account a request may reach. Nothing else in the request has a say. */
export async function identify(request: Request, authorize: HistoryOptions['authorize']): Promise<string> {
  const visitor = await authorize(request);
  const id: unknown = typeof visitor === 'object' ? visitor?.id : undefined;
  if (id == null || id === '') throw new HistoryError('unauthorized', 'Sign in to reach your history.');
  return accountNamed(id);
}

/** An id as text. One that is not a string or a whole number could stand for everybody, as `NaN` would. */
export function accountNamed(id: unknown): string {
  const text = typeof id === 'bigint' || Number.isSafeInteger(id) ? String(id) : id;
  const { data } = nameSchema.safeParse(text);
  if (data) return data;
  throw new HistoryError('misconfigured', "An account's id must be a whole number, or a text of 1 to 256 characters.");
}

export async function countRequest(account: string, counters: Counters, perMinute: number): Promise<void> {
  const now = Date.now() / 1000;
  const minute = Math.floor(now / MINUTE_SECONDS);
  if ((await counters.add(`history:${minute}:${account}`, 1, MINUTE_SECONDS)) <= perMinute) return;
  throw new HistoryError('rate_limited', `An account may make ${perMinute} requests to its history in a minute.`, {
    retryAfterSeconds: Math.ceil((minute + 1) * MINUTE_SECONDS - now),
  });
}
