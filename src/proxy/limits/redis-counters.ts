import { Redis } from 'ioredis';
import { RateLimiterRedis } from 'rate-limiter-flexible';
import type { Counters } from './counters.ts';

export interface RedisCounters extends Counters {
  /** Lets updates that are under way land first. */
  close(): Promise<void>;
}

/** Counters that every instance with the same `url` and `keyPrefix` shares. While Redis is away, requests are refused. */
export function redisCounters(url: string, keyPrefix = 'agent-chat'): RedisCounters {
  const client = new Redis(url, { maxRetriesPerRequest: 0, commandTimeout: 2000, retryStrategy: () => 250 });
  let connectionError: unknown;
  client.on('error', (error) => (connectionError = error));
  client.on('ready', () => (connectionError = undefined));
  // The limiter only counts: each limit brings its own ceiling and duration.
  const limiter = new RateLimiterRedis({ storeClient: client, keyPrefix, points: 1, duration: 1 });
  return {
    async add(key, amount, seconds) {
      try {
        return (await limiter.penalty(key, amount, { customDuration: seconds })).consumedPoints;
      } catch (error) {
        throw new Error('Redis did not answer', { cause: connectionError ?? error });
      }
    },
    async close() {
      await client.ping().catch(() => {});
      client.disconnect();
    },
  };
}
