/** A timer that does not keep a Node process alive. */
export function later(work: () => unknown, ms: number): ReturnType<typeof setTimeout> {
  const timer = setTimeout(work, ms);
  timer.unref?.();
  return timer;
}

/**
 * Calls `work` every `everyMs` until the signal aborts, never twice at once. When the visitor comes back to the page,
 * leaves it or gets their connection back, it is called at once, with `true`.
 */
export function repeat(work: (isPrompted: boolean) => Promise<void>, everyMs: number, signal: AbortSignal): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isWorking = false;
  async function run(isPrompted: boolean): Promise<void> {
    if (isWorking || signal.aborted) return;
    clearTimeout(timer);
    isWorking = true;
    // The work reports its own failures, and the next round tries again.
    await work(isPrompted).catch(() => {});
    isWorking = false;
    timer = later(() => run(false), everyMs);
  }
  timer = later(() => run(false), everyMs);
  for (const type of ['focus', 'online', 'visibilitychange']) {
    globalThis.addEventListener?.(type, () => run(true), { signal });
  }
}
