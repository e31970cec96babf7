import { storagePrefix } from '../history/storage-prefix.ts';
import { webStorage } from '../history/web-storage.ts';
import type { RunTrace } from './trace.ts';

/** The rest of `sessionStorage` is the site's. */
const MAX_CHARACTERS = 1_000_000;

/** Traces hold conversations. So they wait among their user's own keys, which a sign-out erases from any page. */
function storageOf(user: string): ReturnType<typeof webStorage> {
  return webStorage('sessionStorage', `${storagePrefix(user)}inspector:`);
}

/** Leaves as many of the latest runs as fit for the next page of this tab. */
export function leaveTraces(user: string, chatId: string, runs: readonly RunTrace[]): void {
  const texts = runs.map((run) => JSON.stringify(run));
  let length = texts.reduce((sum, text) => sum + text.length, 0);
  while (texts.length > 1 && length > MAX_CHARACTERS) length -= texts.shift()!.length;
  storageOf(user).set(chatId, texts.length ? `[${texts.join()}]` : undefined);
}

/** Takes what the last page left for this user. With a user known, whatever it left for any other is deleted. */
export function takeTraces(user: string, chatId: string): RunTrace[] {
  const stored = storageOf(user).get(chatId);
  storageOf(user).set(chatId, undefined);
  if (user) deleteTraces(chatId);
  return stored ? (JSON.parse(stored) as RunTrace[]) : [];
}

export function deleteTraces(chatId: string): void {
  const all = webStorage('sessionStorage', '');
  for (const key of all.keys()) if (key.endsWith(`"inspector:${chatId}`)) all.set(key, undefined);
}
