import type { Attachment, Entry, ResultFact, SummaryFact } from '../journal/entries.ts';

/** Results longer than this are left out once they are stale. */
export const BULKY_LENGTH = 600;
const MEDIA_TOKENS = 1500;

/** The part of a path that the model is sent. */
export interface Context extends Omit<SummaryFact, 'type'> {
  entries: Entry[];
  /** Where the latest summary stands. Nothing after it is shortened. */
  summaryId: number;
}

export function contextOf(path: readonly Entry[]): Context {
  const summary = path.findLast((entry) => entry.type === 'summary');
  const { id: summaryId = 0, text = '', keepFrom = 0, trimBefore = 0, resultLength } = summary ?? {};
  return { text, keepFrom, trimBefore, resultLength, summaryId, entries: path.filter(({ id }) => id >= keepFrom) };
}

/** How many characters of a result the model is sent. */
export function sentLength({ id, content: { length } }: Entry<ResultFact>, context: Context): number {
  if (id < context.trimBefore && length > BULKY_LENGTH) return 0;
  return id < context.summaryId ? Math.min(length, context.resultLength ?? length) : length;
}

export function contextTokens(context: Context): number {
  const tokens = (entry: Entry): number => {
    if (entry.type === 'user' && entry.attachments && entry.id < context.trimBefore) return textTokens(entry.text);
    const share = entry.type === 'result' ? (sentLength(entry, context) + 1) / (entry.content.length + 1) : 1;
    return entryTokens(entry) * share;
  };
  return context.entries.reduce((sum, entry) => sum + tokens(entry), textTokens(context.text));
}

const estimates = new WeakMap<Entry, number>();

export function entryTokens(entry: Entry): number {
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
