export { redisCounters, type RedisCounters } from './proxy/limits/redis-counters.ts';
