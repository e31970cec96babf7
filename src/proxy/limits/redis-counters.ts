import { Redis } from 'ioredis';
import { randomId } from '../../common/random-id.ts';
import { Counts, type Count, type Counters } from './counters.ts';

export interface RedisCounters extends Counters {
  /** Lets updates that are under way land first. */
  close(): Promise<void>;
}

/** Sets one instance's part of a counter, and gives the sum of all parts. Running it twice changes nothing. */
const SET_PART = `
  local before = redis.call('HGET', KEYS[1], ARGV[1]) or 0
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
  local total = redis.call('HINCRBY', KEYS[1], 'total', string.format('%d', ARGV[2] - before))
  if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[3]) then redis.call('PEXPIRE', KEYS[1], ARGV[3]) end
  return total`;

/**
 * Counters that every instance with the same `url` and `keyPrefix` shares. While Redis is away, requests are refused.
 *
 * Each instance remembers its own part of every counter and sends that, never a difference. So an update that was lost
 * is made good by the next, and when Redis restarts empty, the running instances fill it again as they reconnect.
 */
export function redisCounters(url: string, keyPrefix = 'agent-chat'): RedisCounters {
  const client = new Redis(url, { maxRetriesPerRequest: 0, commandTimeout: 2000, retryStrategy: () => 250 });
  const parts = new Counts();
  const instance = randomId();
  let connectionError: unknown;

  async function publish(key: string, { total, expires }: Count): Promise<number> {
    const lifetime = Math.max(1, expires - Date.now());
    return Number(await client.eval(SET_PART, 1, `${keyPrefix}:parts:${key}`, instance, total, lifetime));
  }

  /** If this fails too, the next update or connection sends the part again. */
  const republish = (key: string, part: Count): void => void publish(key, part).catch(() => {});

  client.on('error', (error) => (connectionError = error));
  client.on('ready', () => {
    connectionError = undefined;
    for (const [key, part] of parts) republish(key, part);
  });

  return {
    async add(key, amount, seconds) {
      const part = parts.open(key, seconds);
      part.total += amount;
      try {
        return await publish(key, part);
      } catch (error) {
        // The request is refused, so what it asked for is not taken. What it gave back stays given back.
        if (amount > 0) part.total -= amount;
        republish(key, part);
        throw new Error('Redis did not answer', { cause: connectionError ?? error });
      }
    },
    async close() {
      await client.ping().catch(() => {});
      client.disconnect();
    },
  };
}
