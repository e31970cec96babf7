import type { Thread } from '../../agent/journal/entries.ts';
import type { Records, SearchHit } from '../../agent/journal/records.ts';
import { byRecency } from '../by-recency.ts';
import { catchUp, searchableText, shardOf, sliceOf, termFinder, type IndexSource, type Slice } from './search-index.ts';
import { fold, isUnspaced, wordsOf } from './words.ts';

export const MAX_QUERY_LENGTH = 1000;
const SNIPPET_LENGTH = 160;
const SNIPPET_LEAD = 40;

/** What an entry or a title earns for a term. One more term outweighs any number of whole words. */
export const POINTS = { beginning: MAX_QUERY_LENGTH, whole: MAX_QUERY_LENGTH + 1 };

/** The points that each entry earns for one term, in the threads that have any. */
export type Tally = Map<Thread, Uint16Array>;

interface Match {
  thread: Thread;
  entryId?: number;
  score: number;
}

/** Records, and a way to look words up in them. */
export interface Searchable extends Pick<Records, 'threads' | 'entries'> {
  /** One tally for each term. */
  tally(terms: string[], threads: Thread[]): Promise<Tally[]>;
}

/** Searches with the index of search-index.ts, which it brings up to date. */
export function searchThreads(query: string, limit: number, source: IndexSource): Promise<SearchHit[]> {
  return rankThreads(query, limit, { ...source, tally: (terms, threads) => tallyTerms(terms, threads, source) });
}

/**
 * Finds the threads that hold every word of the query, in their title or their messages. Those with the most words in
 * one place come first, whole words counting for more than beginnings, and then the most recent.
 */
export async function rankThreads(query: string, limit: number, source: Searchable): Promise<SearchHit[]> {
  if (query.length > MAX_QUERY_LENGTH) throw new RangeError(`A search is at most ${MAX_QUERY_LENGTH} characters.`);
  // The longest term is likely the rarest, and so the best one for a snippet to show.
  const terms = [...wordsOf(query)].sort((a, b) => b.length - a.length);
  if (!terms.length) return [];
  const threads = await source.threads();
  const tallies = await source.tally(terms, threads);
  const matches = threads.flatMap((thread) => matchThread(thread, terms, tallies) ?? []);
  matches.sort((a, b) => b.score - a.score || byRecency(a.thread, b.thread));
  return Promise.all(
    matches.slice(0, limit).map(async ({ thread: { id: threadId, title, updatedAt }, entryId }) => {
      const [entry] = entryId === undefined ? [] : await source.entries(threadId, entryId, entryId + 1);
      const snippet = snippetOf(entry ? searchableText(entry) : title, terms);
      return { threadId, title, updatedAt, snippet, ...(entry && { entryId }) };
    }),
  );
}

async function tallyTerms(terms: string[], threads: Thread[], source: IndexSource): Promise<Tally[]> {
  const byId = new Map(threads.map((thread) => [thread.id, thread]));
  const scans = terms.map((term) => ({ shard: shardOf(term), find: termFinder(term), tally: new Map() as Tally }));

  function scan(shard: number, slices: Slice[]): Slice[] {
    for (const { find, tally } of scans.filter((each) => each.shard === shard)) {
      for (const slice of slices) {
        const thread = byId.get(slice.threadId);
        // Another tab may have indexed entries that were added since the threads were read.
        if (!thread || slice.to > thread.size) continue;
        let points = tally.get(thread);
        find(slice, (entryId, whole) => {
          if (!points) tally.set(thread, (points = new Uint16Array(thread.size)));
          points[entryId] = Math.max(points[entryId]!, whole ? POINTS.whole : POINTS.beginning);
        });
      }
    }
    return slices;
  }

  const shards = [...new Set(scans.map(({ shard }) => shard))];
  const [saved] = await Promise.all(
    shards.map((shard) => Promise.all(source.slices(shard).map(async (part) => scan(shard, await part)))),
  );
  const built = await catchUp(source, threads, saved!.flat());
  for (const shard of shards)
    scan(
      shard,
      built.map((page) => sliceOf(page, shard)),
    );
  return scans.map(({ tally }) => tally);
}

function matchThread(thread: Thread, terms: string[], tallies: Tally[]): Match | undefined {
  const title = fold(thread.title);
  let titleScore = 0;
  for (const [index, term] of terms.entries()) {
    const inTitle = title.includes(term) ? [...wordsOf(title)].filter((word) => holds(word, term)) : [];
    if (inTitle.length) titleScore += isUnspaced(term) || inTitle.includes(term) ? POINTS.whole : POINTS.beginning;
    else if (!tallies[index]!.has(thread)) return;
  }
  const found = tallies.flatMap((tally) => tally.get(thread) ?? []);
  const best: Match = { thread, score: 0 };
  for (let entryId = thread.size - 1; entryId >= 0; entryId--) {
    let score = 0;
    for (const points of found) score += points[entryId]!;
    if (score > best.score) Object.assign(best, { entryId, score });
  }
  return { ...best, score: Math.max(best.score, titleScore) };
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
