import type { Records } from '../../agent/journal/records.ts';
import { ignore } from '../../common/ignore.ts';
import { memoryCopies } from './copies.ts';
import type { Copy } from './copy.ts';
import { Outbox } from './outbox.ts';

/** The device's own id is deleted with the rest. */
const SIGNED_OUT_DEVICE = 'signed-out';

/** Gives unsent writes one last try, from memory and each to its own account, when a sign-out deletes the copies. */
export async function sendLeftovers(
  leftovers: { account: string; copy: Copy }[],
  recordsOf: (account: string) => Records,
): Promise<void> {
  const sending = leftovers.map(({ account, copy }) => {
    const parts = {
      server: recordsOf(account),
      copies: memoryCopies([copy]),
      self: SIGNED_OUT_DEVICE,
      onMerged: ignore,
    };
    return new Outbox(parts).send(copy.id);
  });
  await Promise.allSettled(sending);
}
