// Pagefind returns only pages that hold every word, which for a sentence is usually none. So each term is looked up
// alone, and the pages are ranked here by all that they match.
import { breather } from '../../../common/breather.ts';
import { fromIndexedText } from '../content/indexed-text.ts';
import type { Page } from '../content/page.ts';
import { SMALL_PAGE_BYTES } from '../content/page-sizes.ts';
import { onOrigin } from '../content/sitemap.ts';
import { fetchPage } from '../read/fetch-page.ts';
import { loaded, type Candidates } from './candidates.ts';
import type { Pagefind, PagefindResult } from './pagefind.ts';
import { rarity, type Term } from './terms.ts';

/** Each is a download, so their number and their length together are limited. */
const MAX_PAGES = 10;
const MAX_WORDS = 20_000;
const MIN_PAGES = 3;
/** What is left of a first search's 300 kB after Pagefind, its list of a thousand pages, and this code. */
const MAX_BYTES = 180_000;
/** Pagefind downloads a term's part of the index out of sight, so its size is estimated from the term's matches. */
const BYTES_PER_TERM = 12_000;
const BYTES_PER_MATCH = 2;
/** Two terms this many words apart, or fewer, are taken for a phrase. */
const PHRASE_GAP = 3;
const PHRASE_WEIGHT = 0.75;

interface Match {
  result: PagefindResult;
  score: number;
  /** Where each term stands in the page, counted in words. */
  places: { position: number; term: number }[];
}

export async function candidatesFromIndex(pagefind: Pagefind, terms: Term[], signal: AbortSignal): Promise<Candidates> {
  const lists = await Promise.all(terms.map(({ word }) => pagefind.search(word)));
  // Softened, because an everyday word such as "forgot" is rare in a manual without being what the question is about.
  const weights = lists.map(({ length }) => Math.sqrt(rarity(length, Math.max(length, pagefind.pageCount))));
  const best = withinBytes(withinWords(await rankMatches(lists, weights)), lists, pagefind);
  const loads = best.map(async ({ result, score }) => {
    const page = await pageOf(result, signal);
    return page && { page, promise: score / (best[0]!.score || 1) };
  });
  const pages = await loaded(loads);
  // Pages that could not be loaded must not pass for a site that says nothing.
  if (!pages.length) await Promise.all(loads);
  return { pages, weights };
}

async function rankMatches(lists: PagefindResult[][], weights: number[]): Promise<Match[]> {
  const breathe = breather();
  const matches = new Map<string, Match>();
  for (const [term, results] of lists.entries()) {
    for (const result of results) {
      const match = matches.get(result.id) ?? { result, score: 0, places: [] };
      matches.set(result.id, match);
      // Any of a page's results loads it, and Pagefind spends time on an excerpt for each matching word.
      if (result.words.length < match.result.words.length) match.result = result;
      match.score += (weights[term]! * result.score) / (results[0]!.score || 1);
      for (const position of result.words) match.places.push({ position, term });
      await breathe();
    }
  }
  for (const match of matches.values()) {
    match.places.sort((a, b) => a.position - b.position);
    match.score += PHRASE_WEIGHT * scorePhrases(match, weights);
    await breathe();
  }
  return [...matches.values()].sort((a, b) => b.score - a.score);
}

/** Rewards each pair of terms that stand together, and less for every further time that they do. */
function scorePhrases({ places }: Match, weights: number[]): number {
  const phrases = new Map<number, { weight: number; count: number }>();
  for (const [at, { position, term }] of places.entries()) {
    const next = places[at + 1];
    if (!next || next.term === term || next.position === position || next.position - position > PHRASE_GAP) continue;
    const pair = (1 << term) | (1 << next.term);
    const count = (phrases.get(pair)?.count ?? 0) + 1;
    phrases.set(pair, { weight: Math.min(weights[term]!, weights[next.term]!), count });
  }
  return [...phrases.values()].reduce((sum, { weight, count }) => sum + (weight * count) / (count + 2), 0);
}

/** A page's length is unknown until it is downloaded, but it is at least as long as its last match. */
function withinWords(matches: Match[]): Match[] {
  let words = 0;
  return matches.slice(0, MAX_PAGES).filter(({ places }, rank) => {
    const length = places.at(-1)?.position ?? 0;
    const fits = rank < MIN_PAGES || words + length <= MAX_WORDS;
    if (fits) words += length;
    return fits;
  });
}

/** The pages that fit in what the terms have left of the download. The best one is read whatever its size. */
function withinBytes(matches: Match[], lists: PagefindResult[][], { bytesOf }: Pagefind): Match[] {
  const matchCount = lists.flat().reduce((count, { words }) => count + words.length, 0);
  let room = MAX_BYTES - lists.length * BYTES_PER_TERM - matchCount * BYTES_PER_MATCH;
  return matches.filter(({ result }, rank) => {
    const bytes = bytesOf(result.id);
    // Terms that use up the room must still leave the model a choice, which small pages give at little cost.
    const fits = !rank || bytes <= room || (rank < MIN_PAGES && bytes <= SMALL_PAGE_BYTES);
    if (fits) room -= bytes;
    return fits;
  });
}

/** An index that another tool built may hold private text, so its pages are read from the site itself. */
async function pageOf(result: PagefindResult, signal: AbortSignal): Promise<Page | undefined> {
  const { url: address, content, anchors, meta } = await result.data();
  const url = onOrigin(address, location);
  if (!url) return;
  const ids = anchors.map(({ id }) => id);
  const sections = fromIndexedText(content, ids);
  if (sections) return { url, title: meta.title ?? '', sections };
  const page = await fetchPage(url, signal);
  return page.noindex ? undefined : page;
}
