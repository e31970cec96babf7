import type { Attachment, Entry, SummaryFact } from './entries.ts';

/** Results longer than this are left out once they are stale. */
export const BULKY_LENGTH = 600;
const MEDIA_TOKENS = 1500;

/** The part of a path that the model is sent. */
export interface Context extends Omit<SummaryFact, 'type'> {
  entries: Entry[];
}

export function contextOf(path: readonly Entry[]): Context {
  const { text = '', keepFrom = 0, trimBefore = 0 } = path.findLast((entry) => entry.type === 'summary') ?? {};
  return { text, keepFrom, trimBefore, entries: path.filter(({ id }) => id >= keepFrom) };
}

export function contextTokens({ text, entries, trimBefore }: Context): number {
  return entries.reduce((sum, entry) => sum + entryTokens(entry, entry.id < trimBefore), textTokens(text));
}

const estimates = new WeakMap<Entry, number>();

export function entryTokens(entry: Entry, trimmed = false): number {
  if (trimmed && entry.type === 'result' && entry.content.length > BULKY_LENGTH) return 30;
  if (trimmed && entry.type === 'user' && entry.attachments) return textTokens(entry.text);
  if (!estimates.has(entry)) estimates.set(entry, estimate(entry));
  return estimates.get(entry)!;
}

function estimate(entry: Entry): number {
  switch (entry.type) {
    case 'user':
      return (entry.attachments ?? []).reduce((sum, file) => sum + attachmentTokens(file), textTokens(entry.text));
    case 'turn':
      return entry.calls.reduce((sum, call) => sum + textTokens(call.name + call.arguments), textTokens(entry.text));
    case 'notice':
      return textTokens(entry.text);
    case 'result':
      return textTokens(entry.content);
    default:
      return 0;
  }
}

function attachmentTokens({ kind, data }: Attachment): number {
  return kind === 'text' ? textTokens(data) : MEDIA_TOKENS;
}

/** A quarter of a token for each byte of UTF-8 errs on the high side for English and for Korean alike. */
function textTokens(text: string): number {
  return 4 + new TextEncoder().encode(text).length / 4;
}
