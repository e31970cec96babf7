import { ProxyError } from '../protocol/proxy-error.ts';
import type { Limits } from './limits.ts';

/** A full conversation without attachments is smaller than this. */
const LARGE_BYTES = 2 ** 19;
const RETRY_SECONDS = 5;

/** One request's claim on memory. */
export interface BodyLease {
  /** Counts bytes that have just arrived. If there is no room, it releases the whole lease and gives the refusal. */
  grow(bytes: number): ProxyError | undefined;
  release(): void;
}

/**
 * Bounds the request bodies that this process holds, from their first byte until their reply ends. A visitor's large
 * bodies together may be as big as one may be. Large bodies fill only half of the pool, so that they never keep
 * ordinary requests out.
 */
export function bodyPool(bodyBytesAtOnce: number): (visitor: string, bodyBytes: number) => BodyLease {
  const byVisitor = new Map<string, number>();
  let total = 0;

  return (visitor, bodyBytes) => {
    let held = 0;

    function add(bytes: number): number {
      const own = (byVisitor.get(visitor) ?? 0) + bytes;
      if (own) byVisitor.set(visitor, own);
      else byVisitor.delete(visitor);
      held += bytes;
      total += bytes;
      return own;
    }

    function refuse(limit: keyof Limits, message: string): ProxyError {
      // At once, so that of several bodies which arrive together, the last always fits.
      add(-held);
      return new ProxyError('rate_limited', message, { retryAfterSeconds: RETRY_SECONDS, limit });
    }

    return {
      grow(bytes) {
        const own = add(bytes);
        const isLarge = held > LARGE_BYTES;
        if (isLarge && own > bodyBytes)
          return refuse('bodyBytes', `A visitor may have ${bodyBytes} bytes of requests under way at once.`);
        if (total > bodyBytesAtOnce / (isLarge ? 2 : 1))
          return refuse('bodyBytesAtOnce', 'The proxy has no room for this request right now.');
        return undefined;
      },
      release: () => void add(-held),
    };
  };
}
