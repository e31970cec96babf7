export interface Counters {
  /**
   * Adds `amount`, which may be zero or negative, in one atomic step, and gives the new total. A counter may be
   * forgotten `seconds` after it was first used. A rejection refuses the request.
   */
  add(key: string, amount: number, seconds: number): Promise<number>;
}

export interface Count {
  total: number;
  /** In milliseconds since the epoch. */
  expires: number;
}

const SWEEP_MS = 60_000;

/** This process's counts, by key. It uses no timers, which edge runtimes cancel when a request ends. */
export class Counts extends Map<string, Count> {
  #nextSweep = 0;

  /** The count for `key`, which starts at zero and lasts for `seconds` if it is new. */
  open(key: string, seconds: number): Count {
    const now = Date.now();
    if (now >= this.#nextSweep) {
      this.#nextSweep = now + SWEEP_MS;
      for (const [name, { expires }] of this) if (expires <= now) this.delete(name);
    }
    if (!this.has(key)) this.set(key, { total: 0, expires: now + seconds * 1000 });
    return this.get(key)!;
  }
}

export function memoryCounters(): Counters {
  const counts = new Counts();
  return { add: async (key, amount, seconds) => (counts.open(key, seconds).total += amount) };
}
