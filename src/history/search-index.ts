import type { Entry, Thread } from '../agent/entries.ts';
import type { Store } from '../agent/store.ts';
import { isUnspaced, wordsOf } from './words.ts';

/**
 * The words of up to 64 consecutive entries, as one string that loads and scans far faster than a row for each word
 * would. Each word follows a space, and is followed by a mark for each entry that holds it. The marks are U+0080 to
 * U+00BF, which no folded word contains and which keep Latin text at one byte a character.
 */
export interface Page {
  threadId: string;
  from: number;
  to: number;
  words: string;
}

export interface IndexSource extends Pick<Store, 'threads' | 'entries'> {
  /** The saved pages of these threads, whose ids are consecutive in sorted order. */
  pages(threadIds: string[]): Promise<Page[]>;
  /** Replaces the page that starts at the same entry. */
  savePage(page: Page): Promise<void>;
}

export const PAGE_SIZE = 64;
const FIRST_MARK = 0x80;
const MARKS = String.raw`\x80-\xbf`;

/** What a search sees of an entry: what the visitor and the model said. */
export function searchableText(entry: Entry): string {
  if (entry.type === 'user') return [entry.text, ...(entry.attachments ?? []).map(({ name }) => name)].join(' ');
  if (entry.type === 'stop') return entry.partialText ?? '';
  return entry.type === 'turn' ? entry.text : '';
}

/** Packs texts, each with its place in the page, into the form of `Page.words`. */
export function packWords(entries: Iterable<[place: number, text: string]>): string {
  const marks = new Map<string, string>();
  for (const [place, text] of entries) {
    const mark = String.fromCharCode(FIRST_MARK + place);
    for (const word of wordsOf(text)) marks.set(word, (marks.get(word) ?? '') + mark);
  }
  return Array.from(marks, ([word, held]) => ` ${word}${held}`).join('');
}

/** Returns a function that reports each place in packed words where a word starts with the term, or is the term. */
export function termFinder(term: string): (words: string, found: (place: number, whole: boolean) => void) => void {
  const anywhere = isUnspaced(term);
  const pattern = new RegExp(`${anywhere ? '' : ' '}${term}([^${MARKS}]*)([${MARKS}]+)`, 'g');
  return (words, found) => {
    for (let match; (match = pattern.exec(words));) {
      for (const mark of match[2]!) found(mark.charCodeAt(0) - FIRST_MARK, anywhere || !match[1]);
    }
  };
}

/** Builds and saves the pages of a thread that are missing or short. Entries never change, so the rest are right. */
export async function buildPages(source: IndexSource, thread: Thread, savedEnds: number[]): Promise<Page[]> {
  const built: Page[] = [];
  const saved = new Set(savedEnds);
  for (let from = 0; from < thread.size; from += PAGE_SIZE) {
    const to = Math.min(from + PAGE_SIZE, thread.size);
    if (saved.has(to)) continue;
    const entries = await source.entries(thread.id, from, to);
    const words = packWords(entries.map((entry) => [entry.id - from, searchableText(entry)]));
    const page = { threadId: thread.id, from, to, words };
    built.push(page);
    await source.savePage(page);
  }
  return built;
}
