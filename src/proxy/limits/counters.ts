export interface Counters {
  /**
   * Adds `amount`, which may be zero or negative, in one atomic step, and gives the new total. A counter may be
   * forgotten `seconds` after it was first used. A rejection refuses the request.
   */
  add(key: string, amount: number, seconds: number): Promise<number>;
}

const SWEEP_MS = 60_000;

/** Uses no timers, which edge runtimes cancel when a request ends. */
export function memoryCounters(): Counters {
  const counters = new Map<string, { total: number; expires: number }>();
  let nextSweep = 0;
  return {
    async add(key, amount, seconds) {
      const now = Date.now();
      if (now >= nextSweep) {
        nextSweep = now + SWEEP_MS;
        for (const [name, { expires }] of counters) if (expires <= now) counters.delete(name);
      }
      const counter = counters.get(key) ?? { total: 0, expires: now + seconds * 1000 };
      counters.set(key, counter);
      return (counter.total += amount);
    },
  };
}
