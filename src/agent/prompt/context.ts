import type { Attachment, Entry, ResultFact, SummaryFact, UserFact } from '../journal/entries.ts';

/** Results longer than this are left out once they are stale. */
export const BULKY_LENGTH = 600;
/** A message or file of the visitor's is never cut shorter than this. */
export const PREVIEW_LENGTH = 4000;
const MEDIA_TOKENS = 1500;
/** Outdated snapshots of the page are dropped this many at a time, since each drop empties the provider's cache. */
const PAGE_BATCH = 4;

/** The part of a path that the model is sent. */
export interface Context extends Omit<SummaryFact, 'type'> {
  entries: Entry[];
  /** Where the latest summary stands. Nothing after it is shortened. */
  summaryId: number;
}

/** A message's text, or a file attached to it. */
export interface Contribution extends Attachment {
  /** The entry's id, followed for a file by its number: "12" or "12.1". */
  id: string;
  entryId: number;
  isFile: boolean;
}

export function contextOf(path: readonly Entry[]): Context {
  const summary = path.findLast((entry) => entry.type === 'summary');
  const { id: summaryId = 0, text = '', keepFrom = 0, trimBefore = 0, resultLength, leftOut } = summary ?? {};
  const kept = path.filter(({ id }) => id >= keepFrom);
  const pages = kept.filter((entry) => entry.type === 'notice' && entry.kind === 'page');
  const firstFresh = Math.floor((pages.length - 1) / PAGE_BATCH) * PAGE_BATCH;
  const stale = new Set(
    pages.filter(({ id }, index) => index < firstFresh || (id < trimBefore && index < pages.length - 1)),
  );
  const entries = kept.filter((entry) => !stale.has(entry));
  return { text, keepFrom, trimBefore, resultLength, leftOut, summaryId, entries };
}

/** The files of a message, and then its text. */
export function contributionsOf({ id: entryId, text, attachments = [] }: Entry<UserFact>): Contribution[] {
  return [
    ...attachments.map((file, index) => ({ ...file, id: `${entryId}.${index + 1}`, entryId, isFile: true })),
    { id: `${entryId}`, entryId, isFile: false, name: 'A long message', kind: 'text', data: text },
  ];
}

/** How many characters of a result the model is sent. */
export function sentResultLength({ id, content: { length } }: Entry<ResultFact>, context: Context): number {
  if (id < context.trimBefore && length > BULKY_LENGTH) return 0;
  return id < context.summaryId ? Math.min(length, context.resultLength ?? length) : length;
}

/** A result's picture, unless it is stale or the model has since refused pictures. */
export function sentImage({ id, image }: Entry<ResultFact>, { entries, trimBefore }: Context): string | undefined {
  const isRefused = (entry: Entry): boolean => entry.id > id && entry.type === 'notice' && entry.kind === 'no-vision';
  return image && id >= trimBefore && !entries.some(isRefused) ? image : undefined;
}

/** How many characters of a contribution the model is sent. A picture or a PDF goes whole or not at all. */
export function sentLength({ entryId, kind, data: { length } }: Contribution, context: Context): number {
  const isStale = entryId < context.trimBefore;
  if (kind !== 'text') return isStale ? 0 : length;
  const limit = isStale ? 0 : entryId < context.summaryId ? (context.resultLength ?? length) : length;
  return Math.min(length, Math.max(PREVIEW_LENGTH, limit));
}

export function contextTokens(context: Context): number {
  const tokens = (entry: Entry): number => {
    if (entry.type === 'result') {
      const picture = sentImage(entry, context) ? MEDIA_TOKENS : 0;
      return picture + entryTokens(entry) * shareOf(sentResultLength(entry, context), entry.content);
    }
    if (entry.type !== 'user' || entry.id >= context.summaryId) return entryTokens(entry);
    return contributionsOf(entry).reduce(
      (sum, part) => sum + contributionTokens({ ...part, data: part.data.slice(0, sentLength(part, context)) }),
      0,
    );
  };
  return context.entries.reduce((sum, entry) => sum + tokens(entry), textTokens(context.text));
}

function shareOf(length: number, whole: string): number {
  return (length + 1) / (whole.length + 1);
}

const estimates = new WeakMap<Entry, number>();

export function entryTokens(entry: Entry): number {
  if (!estimates.has(entry)) estimates.set(entry, estimate(entry));
  return estimates.get(entry)!;
}

function estimate(entry: Entry): number {
  switch (entry.type) {
    case 'user':
      return contributionsOf(entry).reduce((sum, part) => sum + contributionTokens(part), 0);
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

function contributionTokens({ kind, data }: Contribution): number {
  return kind === 'text' || !data ? textTokens(data) : MEDIA_TOKENS;
}

/** A quarter of a token for each byte of UTF-8 errs on the high side for English and for Korean alike. */
function textTokens(text: string): number {
  return 4 + new TextEncoder().encode(text).length / 4;
}
