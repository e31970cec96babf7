// Reads the candidate pages, and ranks them by the passage of each that best fits the question.
import { breather } from '../../../common/breather.ts';
import { piecesOf, type Page, type Section } from '../content/page.ts';
import type { Candidates } from './candidates.ts';
import { countIn, rarity, simplify, type Term } from './terms.ts';

/** A few paragraphs: enough to answer from, and five of them are under a thousand tokens of English. */
const PASSAGE_LENGTH = 700;
const HEADING_WEIGHT = 2;
const TITLE_WEIGHT = 1;
/** How much the page as a whole counts beside its best passage. */
const PROMISE_WEIGHT = 2;

export interface Hit {
  page: Page;
  section: Section;
  text: string;
  score: number;
}

interface Piece extends Omit<Hit, 'score'> {
  /** How often each term occurs, those in headings counting for more. */
  counts: number[];
  promise: number;
}

/** The best passage of each page that has any of the terms, best first. */
export async function bestPassages({ pages, weights }: Candidates, terms: Term[]): Promise<Hit[]> {
  const pieces = await cutAndCount(pages, terms);
  const rarities =
    weights ?? terms.map((_, at) => rarity(pieces.filter(({ counts }) => counts[at]).length, pieces.length));
  // Each further occurrence of a term adds less, so that a passage with more of the terms wins.
  const fits = pieces.map(({ counts }) =>
    counts.reduce((sum, count, at) => sum + (rarities[at]! * count) / (count + 1), 0),
  );
  const bestFit = fits.reduce((best, fit) => Math.max(best, fit), 0);
  const hits = new Map<string, Hit>();
  pieces.forEach(({ page, section, text, promise }, at) => {
    const score = fits[at]! / bestFit + promise * PROMISE_WEIGHT;
    if (fits[at] && score > (hits.get(page.url.href)?.score ?? 0))
      hits.set(page.url.href, { page, section, text, score });
  });
  return [...hits.values()].sort((a, b) => b.score - a.score);
}

async function cutAndCount(pages: Candidates['pages'], terms: Term[]): Promise<Piece[]> {
  const countsIn = (text: string): number[] => {
    const simplified = simplify(text);
    return terms.map((term) => countIn(simplified, term));
  };
  const pieces: Piece[] = [];
  const breathe = breather();
  for (const { page, promise } of pages) {
    const inTitle = countsIn(page.title);
    for (const section of page.sections) {
      const inHeading = countsIn(section.heading);
      for (const text of piecesOf(section, PASSAGE_LENGTH)) {
        const counts = countsIn(text).map(
          (count, at) => count + inHeading[at]! * HEADING_WEIGHT + inTitle[at]! * TITLE_WEIGHT,
        );
        pieces.push({ page, section, text, counts, promise });
        await breathe();
      }
    }
  }
  return pieces;
}
