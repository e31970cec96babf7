import { ProxyError } from '../protocol/proxy-error.ts';
import type { Counters } from './counters.ts';
import type { Limits } from './limits.ts';

const MINUTE = 60;
const DAY = 86_400;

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

export function quotaOf(visitor: string, counters: Counters, limits: Limits): Quota {
  function tally(name: string, seconds: number, periodsAgo = 0): Tally {
    const now = Date.now() / 1000;
    const key = `${name}:${Math.floor(now / seconds) - periodsAgo}`;
    const secondsLeft = seconds - (now % seconds);
    const lifetime = Math.ceil(secondsLeft) + Math.min(seconds, limits.streamSeconds);
    return { add: (amount) => counters.add(key, amount, lifetime), secondsLeft };
  }

  return {
    async admit() {
      const requests = tally(`requests:${visitor}`, MINUTE);
      if ((await requests.add(1)) > limits.requestsPerMinute) {
        throw new ProxyError('rate_limited', `A visitor may send ${limits.requestsPerMinute} requests a minute.`, {
          retryAfterSeconds: requests.secondsLeft,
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
          },
        );
      }
      return () => streams.add(-1);
    },

    async reserve(tokens) {
      const own = tally(`tokens:${visitor}`, DAY);
      const all = tally('tokens', DAY);
      const exhausted = (whose: string): ProxyError =>
        new ProxyError(
          'budget_exhausted',
          `This request does not fit in what is left of ${whose} daily token budget.`,
          {
            retryAfterSeconds: all.secondsLeft,
          },
        );
      // The visitor's budget is checked first, so that a visitor who is over it never holds any of the site's.
      if (!(await take(own, tokens, limits.visitorTokensPerDay))) throw exhausted("the visitor's");
      if (!(await take(all, tokens, limits.tokensPerDay))) {
        await own.add(-tokens);
        throw exhausted("the site's");
      }
      return (spent) => Promise.all([own.add(spent - tokens), all.add(spent - tokens)]);
    },
  };
}

async function take(tally: Tally, amount: number, limit: number): Promise<boolean> {
  if ((await tally.add(amount)) <= limit) return true;
  await tally.add(-amount);
  return false;
}
