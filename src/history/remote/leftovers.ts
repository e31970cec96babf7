import type { Entry, Message } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import type { UnsentThread } from '../../agent/store.ts';
import { ignore } from '../../common/ignore.ts';
import { memoryCopies } from './copies.ts';
import { latestOf, type Copy } from './copy.ts';
import { entriesOf, Outbox } from './outbox.ts';

/** The device's own id is deleted with the rest. */
const SIGNED_OUT_DEVICE = 'signed-out';

/** A copy that a sign-out has deleted from the device while it had something to send. */
export interface Leftover {
  account: string;
  copy: Copy;
}

/** Tries to send leftovers, from memory and each to its own account. Resolves to those that are left still. */
export async function sendLeftovers(
  leftovers: Leftover[],
  recordsOf: (account: string) => Records,
): Promise<Leftover[]> {
  const sending = leftovers.map(async ({ account, copy }) => {
    const copies = memoryCopies([copy]);
    const outbox = new Outbox({ server: recordsOf(account), copies, self: SIGNED_OUT_DEVICE, onMerged: ignore });
    await outbox.send(copy.id).catch(ignore);
    const left = await copies.get(copy.id);
    return left?.unsent.length ? [{ account, copy: left }] : [];
  });
  return (await Promise.all(sending)).flat();
}

/**
 * Drops the leftovers whose writes all wait in `held` too. The server remembers only a device's latest stamp, so it
 * could not tell that they had already arrived with a later write.
 */
export function withoutHeld(leftovers: Leftover[], held: Copy[]): Leftover[] {
  const stamps = new Set(held.flatMap(({ unsent }) => unsent.map(({ stamp }) => stamp)));
  return leftovers.filter(({ copy }) => !stamps.has(copy.unsent.at(-1)!.stamp));
}

/** What was typed or streamed in these copies, and has not reached the server. */
export function unsentThreads(copies: Copy[]): UnsentThread[] {
  return copies.flatMap((copy) => {
    const { title, queue } = latestOf(copy);
    const queued = queue.filter(({ text }) => !copy.stored?.queue.some((sent) => sent.text === text));
    return asUnsent(title, entriesOf(copy.unsent), queued);
  });
}

/** The same for a user's threads in the browser's own history, as when the account has never been reached from here. */
export async function unmovedThreads(local: Records): Promise<UnsentThread[]> {
  const reading = (await local.threads()).map(async ({ id, title, size, queue }) =>
    asUnsent(title, await local.entries(id, 0, size), queue),
  );
  return (await Promise.all(reading)).flat();
}

function asUnsent(title: string, entries: Entry[], queue: Message[]): UnsentThread[] {
  const queued = queue.map(({ text }) => ({ role: 'user' as const, content: text }));
  const messages = [...entries.map(messageIn), ...queued].filter(({ content }) => content);
  return messages.length ? [{ title, messages }] : [];
}

function messageIn(entry: Entry): UnsentThread['messages'][number] {
  if (entry.type === 'user') return { role: 'user', content: entry.text };
  const content = entry.type === 'turn' ? entry.text : entry.type === 'stop' ? entry.partialText : '';
  return { role: 'assistant', content: content ?? '' };
}
