import type { Page } from '../content/page.ts';

/** The pages that may hold the answer, as the index or the site's own lists suggest them. */
export interface Candidates {
  /** Each with how promising it looked before it was read, from 0 to 1. */
  pages: { page: Page; promise: number }[];
  /** How much each term says on this site, where that is known. */
  weights?: number[];
  /** What the model should know of how far the search reached. */
  caveat?: string;
}

/** What was loaded, without what failed or turned out to be nothing. */
export async function loaded<Value>(loads: Promise<Value | undefined>[]): Promise<Value[]> {
  const outcomes = await Promise.allSettled(loads);
  return outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' && outcome.value ? [outcome.value] : []));
}
