export { redisCounters, type RedisCounters } from './proxy/redis.ts';
