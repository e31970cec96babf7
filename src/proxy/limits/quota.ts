import { ProxyError } from '../protocol/proxy-error.ts';
import type { Counters } from './counters.ts';
import type { Limits } from './limits.ts';

const MINUTE = 60;
const DAY = 86_400;
const SITE_TOKENS = 'tokens';

/** The visitors of one block may together spend this many visitors' budgets. */
const SHARES_PER_BLOCK = 4;

/** Whose limits a request counts against. */
export interface Payer {
  visitor: string;
  /** The wider network that the visitor is in, where one person may hold many visitors' addresses. */
  block?: string;
}

/** One visitor's standing against the limits. */
export interface Quota {
  /** Counts a request and takes a stream slot. Resolves to the function that frees the slot. */
  admit(): Promise<() => Promise<unknown>>;
  /** Sets tokens aside. Resolves to the function that corrects them to what was really spent. */
  reserve(tokens: number): Promise<(spent: number) => Promise<unknown>>;
}

/** A counter for one period of the clock, so that a late refund never lands in the next period. */
interface Tally {
  add(amount: number): Promise<number>;
  secondsLeft: number;
}

export function quotaOf({ visitor, block }: Payer, counters: Counters, limits: Limits): Quota {
  function tally(name: string, seconds: number, periodsAgo = 0): Tally {
    const now = Date.now() / 1000;
    const key = `${name}:${Math.floor(now / seconds) - periodsAgo}`;
    const secondsLeft = seconds - (now % seconds);
    const lifetime = Math.ceil(secondsLeft) + Math.min(seconds, limits.streamSeconds);
    return {
      secondsLeft,
      async add(amount) {
        const total = await counters.add(key, amount, lifetime);
        // A store that has lost its counts is given back what it no longer holds. That must not become credit.
        return total < 0 && amount < 0 ? counters.add(key, Math.min(-total, -amount), lifetime) : total;
      },
    };
  }

  return {
    async admit() {
      const requests = tally(`requests:${visitor}`, MINUTE);
      if ((await requests.add(1)) > limits.requestsPerMinute) {
        throw new ProxyError('rate_limited', `A visitor may send ${limits.requestsPerMinute} requests a minute.`, {
          retryAfterSeconds: requests.secondsLeft,
          limit: 'requestsPerMinute',
        });
      }
      // Slots are counted in periods of `streamSeconds`, the longest that a stream may last. So every live stream is in
      // this period's count or the last one's, and a slot that a crashed instance never freed stops counting after that.
      const streams = tally(`streams:${visitor}`, limits.streamSeconds);
      const earlier = await tally(`streams:${visitor}`, limits.streamSeconds, 1).add(0);
      if (!(await take(streams, 1, limits.concurrentStreams - earlier))) {
        throw new ProxyError(
          'rate_limited',
          `A visitor may have ${limits.concurrentStreams} replies under way at once.`,
          {
            retryAfterSeconds: 2,
            limit: 'concurrentStreams',
          },
        );
      }
      return () => streams.add(-1);
    },

    async reserve(tokens) {
      const { visitorTokensPerDay: share, tokensPerDay } = limits;
      // The narrowest comes first, so that a visitor who is over their own budget never holds any of the site's.
      const budgets = [
        { whose: "the visitor's", key: `tokens:${visitor}`, limit: share },
        ...(block ? [{ whose: "the network's", key: `tokens:${block}`, limit: share * SHARES_PER_BLOCK }] : []),
        { whose: "the site's", key: SITE_TOKENS, limit: tokensPerDay },
      ];
      const taken: Tally[] = [];
      const settle = (spent: number): Promise<unknown> => Promise.all(taken.map((day) => day.add(spent - tokens)));
      try {
        for (const { whose, key, limit } of budgets) {
          const day = tally(key, DAY);
          if (!(await take(day, tokens, limit))) {
            const message = `This request does not fit in what is left of ${whose} daily token budget.`;
            throw new ProxyError('budget_exhausted', message, {
              retryAfterSeconds: day.secondsLeft,
              limit: key === SITE_TOKENS ? 'tokensPerDay' : 'visitorTokensPerDay',
            });
          }
          taken.push(day);
        }
      } catch (error) {
        await settle(0);
        throw error;
      }
      return settle;
    },
  };
}

async function take(tally: Tally, amount: number, limit: number): Promise<boolean> {
  if ((await tally.add(amount)) <= limit) return true;
  await tally.add(-amount);
  return false;
}
