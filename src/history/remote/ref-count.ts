// Each device counts its own refs. A thread carries the highest count that it has met and every device counts on from
// there, so that a ref which the model read on one device names nothing on another.
import { REF_COUNT_KEY } from '../../common/ref-count-key.ts';
import { webStorage } from '../web-storage.ts';
import type { SharedThread } from './copy.ts';

const storage = webStorage('localStorage', '');

/** Raises this device's count to the thread's, and gives the higher of the two. */
export function shareRefCount({ refCount = 0 }: Pick<SharedThread, 'refCount'> = {}): number | undefined {
  const own = Number(storage.get(REF_COUNT_KEY)) || 0;
  if (refCount > own) storage.set(REF_COUNT_KEY, String(refCount));
  return Math.max(own, refCount) || undefined;
}
