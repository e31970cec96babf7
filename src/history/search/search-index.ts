import type { Entry, Thread } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import { ignore } from '../../common/ignore.ts';
import { isUnspaced, wordsOf } from './words.ts';

/** Up to 64 consecutive entries of a thread. */
interface Span {
  threadId: string;
  from: number;
  to: number;
}

/**
 * The words of a span, divided by how they start, so that a search reads only one shard for each term. A shard is one
 * string, which loads and scans far faster than a row for each word would. Each word follows a space, and is followed
 * by a mark for each entry that holds it. The marks are U+0080 to U+00BF, which no folded word contains and which keep
 * Latin text at one byte a character.
 */
export interface Page extends Span {
  shards: string[];
}

/** One shard of a page. */
export interface Slice extends Span {
  words: string;
}

export interface IndexSource extends Pick<Records, 'threads' | 'entries'> {
  /** One shard of every saved page, in parts that are each quick to scan. */
  slices(shard: number): Promise<Slice[]>[];
  /** Each replaces the page that starts at the same entry. */
  savePages(pages: Page[]): Promise<void>;
}

export const PAGE_SIZE = 64;
export const SHARDS = 16;
const FIRST_MARK = 0x80;
const MARKS = String.raw`\x80-\xbf`;

/** A term of an unspaced script may start anywhere in a word, so those words share one shard. */
export function shardOf(word: string): number {
  const code = word.charCodeAt(0);
  return code > 0x7f && isUnspaced(word) ? 0 : 1 + (code % (SHARDS - 1));
}

/** What a search sees of an entry: what the visitor and the model said. */
export function searchableText(entry: Entry): string {
  if (entry.type === 'user') return [entry.text, ...(entry.attachments ?? []).map(({ name }) => name)].join(' ');
  if (entry.type === 'stop') return entry.partialText ?? '';
  return entry.type === 'turn' ? entry.text : '';
}

export function spansOf({ id: threadId, size }: Thread): Span[] {
  const spans: Span[] = [];
  for (let from = 0; from < size; from += PAGE_SIZE)
    spans.push({ threadId, from, to: Math.min(from + PAGE_SIZE, size) });
  return spans;
}

export function pageOf(span: Span, entries: Entry[]): Page {
  const marks = new Map<string, string>();
  for (const entry of entries) {
    const mark = String.fromCharCode(FIRST_MARK + entry.id - span.from);
    for (const word of wordsOf(searchableText(entry))) marks.set(word, (marks.get(word) ?? '') + mark);
  }
  const shards = Array.from({ length: SHARDS }, (): string[] => []);
  for (const [word, held] of marks) shards[shardOf(word)]!.push(` ${word}${held}`);
  return { ...span, shards: shards.map((words) => words.join('')) };
}

export function sliceOf({ threadId, from, to, shards }: Page, shard: number): Slice {
  return { threadId, from, to, words: shards[shard]! };
}

/** Returns a function that reports each entry of a slice with a word that starts with the term, or is the term. */
export function termFinder(term: string): (slice: Slice, found: (entryId: number, whole: boolean) => void) => void {
  const anywhere = isUnspaced(term);
  const pattern = new RegExp(`${anywhere ? '' : ' '}${term}([^${MARKS}]*)([${MARKS}]+)`, 'g');
  return ({ from, words }, found) => {
    for (let match; (match = pattern.exec(words));) {
      for (const mark of match[2]!) found(from + mark.charCodeAt(0) - FIRST_MARK, anywhere || !match[1]);
    }
  };
}

/** Builds and saves the pages that are missing or short. Entries never change, so the rest are right. */
export async function catchUp(source: IndexSource, threads: Thread[], saved: Span[]): Promise<Page[]> {
  const savedEnds = new Set(saved.map(({ threadId, to }) => `${to} ${threadId}`));
  const built: Page[] = [];
  for (const span of threads.flatMap(spansOf)) {
    const { threadId, from, to } = span;
    if (!savedEnds.has(`${to} ${threadId}`)) built.push(pageOf(span, await source.entries(threadId, from, to)));
  }
  // With no room to save them, the next search builds them again.
  if (built.length) await source.savePages(built).catch(ignore);
  return built;
}
