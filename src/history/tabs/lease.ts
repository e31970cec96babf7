import { pause } from '../../common/abort.ts';
import { randomId } from '../../common/random-id.ts';
import { webStorage } from '../web-storage.ts';

/** A tab that crashed keeps its lease for this long. */
const LEASE_MS = 5000;
const RENEW_MS = 1000;
const POLL_MS = 100;
/** Time for two tabs that both found the lease free to agree on which of them wrote last. */
const SETTLE_MS = 50;

const storage = webStorage('localStorage', '');

/**
 * Stands in for a Web Lock on plain HTTP: runs `work` while no other tab does, or gives up with the signal. A tab that
 * stalls can be outlasted, and then `onLost` is called. Even so no tool runs twice, since only one tab can store its start.
 * It is kept in `localStorage`, which an unloading page can still write to and a full database does not affect.
 */
export async function lease(
  name: string,
  signal: AbortSignal,
  work: () => Promise<void>,
  onLost: () => void,
): Promise<void> {
  const key = `${name}:lease`;
  const self = randomId();
  const renew = (): boolean => storage.set(key, `${self} ${Date.now()}`);

  function isTaken(): boolean {
    const [holder, renewedAt] = storage.get(key)?.split(' ') ?? [];
    // The clock may have been set back.
    return holder !== self && Math.abs(Date.now() - Number(renewedAt)) < LEASE_MS;
  }

  let renewal: ReturnType<typeof setInterval> | undefined;
  try {
    do {
      while (isTaken() && !signal.aborted) await pause(POLL_MS, signal);
      if (signal.aborted) return;
      renew();
      await pause(SETTLE_MS, signal);
    } while (isTaken());
    renewal = setInterval(() => (isTaken() ? onLost() : renew()), RENEW_MS);
    await work();
  } finally {
    clearInterval(renewal);
    if (!isTaken()) storage.set(key, undefined);
  }
}
