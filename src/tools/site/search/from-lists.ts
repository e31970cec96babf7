// Search without an index: reads the few pages whose names and descriptions fit best.
import { breather } from '../../../common/breather.ts';
import { decodeAddressPart } from '../../../common/decode-address-part.ts';
import { fetchPage } from '../read/fetch-page.ts';
import { loaded, type Candidates } from './candidates.ts';
import { linkedPages, type Listing } from './site-lists.ts';
import { countIn, rarity, simplify, type Term } from './terms.ts';

/** Enough to read the whole of a small site. */
const MAX_PAGES = 12;

export async function candidatesFromLists(listed: Listing[], terms: Term[], signal: AbortSignal): Promise<Candidates> {
  const known = await countTerms([...listed, ...linkedPages()], terms);
  const weights = terms.map((_, term) => rarity(known.filter(({ has }) => has[term]).length, known.length));
  const best = known
    .map(({ url, has }) => ({ url, score: weights.reduce((sum, weight, term) => sum + (has[term] ? weight : 0), 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_PAGES);
  const pages = await loaded(
    best.map(async ({ url, score }) => {
      const page = await fetchPage(url, signal);
      return page.noindex ? undefined : { page, promise: score / (best[0]!.score || 1) };
    }),
  );
  if (!pages.length) throw new Error('No page of this site could be read. Tell the visitor that you cannot search it.');
  const caveat = `Only ${pages.length} of the site's ${known.length} known pages were searched.`;
  return { pages, caveat: known.length > MAX_PAGES ? caveat : undefined };
}

/** Each page once, with which terms are in its address or in anything said of it. */
async function countTerms(listings: Listing[], terms: Term[]): Promise<{ url: URL; has: boolean[] }[]> {
  const pages = new Map<string, { url: URL; has: boolean[] }>();
  const breathe = breather();
  for (const { url, words } of listings) {
    const key = url.pathname.replace(/\/(index\.html?)?$/, '') + url.search;
    const text = simplify(`${words} ${decodeAddressPart(url.pathname)}`);
    const earlier = pages.get(key);
    pages.set(key, {
      url: earlier?.url ?? url,
      has: terms.map((term, at) => earlier?.has[at] || countIn(text, term) > 0),
    });
    await breathe();
  }
  return [...pages.values()];
}
