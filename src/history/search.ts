import type { Thread } from '../agent/entries.ts';
import type { SearchHit } from '../agent/store.ts';
import { byRecency } from './common.ts';
import { buildPages, PAGE_SIZE, searchableText, termFinder, type IndexSource, type Page } from './search-index.ts';
import { fold, isUnspaced, wordsOf } from './words.ts';

const MAX_QUERY_LENGTH = 1000;
/** Each batch arrives, and is scanned, in a task of its own. */
const PAGES_PER_BATCH = 100;
const SNIPPET_LENGTH = 160;
const SNIPPET_LEAD = 40;

interface Match {
  thread: Thread;
  entryId?: number;
  score: number;
}

/**
 * Finds the threads that hold every word of the query, in their title or their messages. Those with the most words in
 * one place come first, whole words counting for more than beginnings, and then the most recent.
 */
export async function searchThreads(query: string, limit: number, source: IndexSource): Promise<SearchHit[]> {
  if (query.length > MAX_QUERY_LENGTH) throw new RangeError(`A search is at most ${MAX_QUERY_LENGTH} characters.`);
  // The longest term is likely the rarest, and a thread without it needs no more scanning.
  const terms = [...wordsOf(query)].sort((a, b) => b.length - a.length);
  if (!terms.length) return [];
  const matchThread = threadMatcher(terms);
  const matches: Match[] = [];

  const scans = batches(await source.threads()).map(async (threads) => {
    const saved = new Map(threads.map(({ id }): [string, Page[]] => [id, []]));
    for (const page of await source.pages([...saved.keys()])) saved.get(page.threadId)?.push(page);
    for (const thread of threads) {
      const pages = saved.get(thread.id)!;
      const ends = pages.map(({ to }) => to);
      const match = matchThread(thread, [...pages, ...(await buildPages(source, thread, ends))]);
      if (match) matches.push(match);
    }
  });
  await Promise.all(scans);

  matches.sort((a, b) => b.score - a.score || byRecency(a.thread, b.thread));
  return Promise.all(
    matches.slice(0, limit).map(async ({ thread: { id: threadId, title, updatedAt }, entryId }) => {
      const [entry] = entryId === undefined ? [] : await source.entries(threadId, entryId, entryId + 1);
      const snippet = snippetOf(entry ? searchableText(entry) : title, terms);
      return { threadId, title, updatedAt, snippet, ...(entry && { entryId }) };
    }),
  );
}

function batches(threads: Thread[]): Thread[][] {
  const all: Thread[][] = [];
  let pages = Infinity;
  for (const thread of threads.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    if (pages >= PAGES_PER_BATCH) {
      all.push([]);
      pages = 0;
    }
    all.at(-1)!.push(thread);
    pages += Math.ceil(thread.size / PAGE_SIZE);
  }
  return all;
}

function threadMatcher(terms: string[]): (thread: Thread, pages: Page[]) => Match | undefined {
  const finders = terms.map(termFinder);
  // One more term outweighs any number of whole words.
  const pointsFor = (whole: boolean): number => terms.length + 1 + Number(whole);

  return (thread, pages) => {
    const title = fold(thread.title);
    let titleScore = 0;
    let scores: Uint32Array | undefined;
    for (const [index, term] of terms.entries()) {
      let points: Uint16Array | undefined;
      for (const { from, to, words } of pages) {
        // Another tab may have indexed entries that were added since the thread was read.
        if (to > thread.size) continue;
        finders[index]!(words, (place, whole) => {
          points ??= new Uint16Array(thread.size);
          points[from + place] = Math.max(points[from + place]!, pointsFor(whole));
        });
      }
      const inTitle = title.includes(term) ? [...wordsOf(title)].filter((word) => holds(word, term)) : [];
      if (inTitle.length) titleScore += pointsFor(isUnspaced(term) || inTitle.includes(term));
      else if (!points) return;
      points?.forEach((value, id) => ((scores ??= new Uint32Array(thread.size))[id]! += value));
    }
    const best = scores?.reduce((a, b) => Math.max(a, b)) ?? 0;
    return { thread, entryId: scores?.lastIndexOf(best), score: Math.max(best, titleScore) };
  };
}

function holds(word: string, term: string): boolean {
  return isUnspaced(term) ? word.includes(term) : word.startsWith(term);
}

/** The text around the first term that it holds. */
function snippetOf(text: string, terms: string[]): string {
  const folded = fold(text);
  const positions = terms.map((term) =>
    folded.search(new RegExp(isUnspaced(term) ? term : `(?<![a-z\\d])${term}`, 'u')),
  );
  const position = positions.find((at) => at >= 0) ?? 0;
  const start = Math.max(0, unfoldedPosition(text, position) - SNIPPET_LEAD);
  const end = start + SNIPPET_LENGTH;
  const excerpt = text.slice(start, end).replace(/\p{Surrogate}/gu, '');
  return `${start ? '…' : ''}${excerpt.replace(/\s+/g, ' ').trim()}${end < text.length ? '…' : ''}`;
}

/** Folding changes lengths, so this halves its way to the place that folds to `position`. */
function unfoldedPosition(text: string, position: number): number {
  let [low, high, folded] = [0, text.length, 0];
  while (high - low > 4) {
    const middle = (low + high) >> 1;
    const upToMiddle = folded + fold(text.slice(low, middle)).length;
    if (upToMiddle > position) high = middle;
    else [low, folded] = [middle, upToMiddle];
  }
  return low;
}
