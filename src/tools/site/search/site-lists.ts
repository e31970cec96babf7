// What a site with no index still says of its pages: `llms.txt`, the sitemap and the links on this one.
import { isPlainLink, linksIn } from '../../page/navigation/site-links.ts';
import { describeAddress } from '../../page/privacy/describe-address.ts';
import { HIDDEN } from '../../page/privacy/sanitize.ts';
import { onOrigin, parseSitemap } from '../content/sitemap.ts';
import { resolve } from '../read/fetch-page.ts';
import { fetchText } from '../read/fetch-text.ts';
import { loaded } from './candidates.ts';

const MAX_SITEMAPS = 4;
const MARKDOWN_LINK = /\[([^[\]\n]*)\]\(([^()\s]+)\)([^[\n]*)/g;
const FILE = /\.(?!x?html?$|php$|aspx?$|jsp$|mdx?$|txt$)[a-z][a-z\d]{1,4}$/i;
/** Links that do something when they are fetched. */
const ACTION = /\b(log|sign)[-_]?(out|off)\b|\b(unsubscribe|delete|remove)\/?$/i;

export interface Listing {
  url: URL;
  /** What the list says of the page. */
  words: string;
}

/** The pages that the site's files list. A site in a folder, as on GitHub Pages, has those files in the folder. */
export async function listedPages(signal: AbortSignal): Promise<Listing[]> {
  const folders = [...new Set(['/', /^\/([^/]+\/)?/.exec(location.pathname)![0]])];
  const at = (path: string): URL => new URL(location.origin + path);
  const lists = await loaded([
    ...folders.map((folder) => readLlmsTxt(at(`${folder}llms.txt`), signal)),
    ...folders.map((folder) => readSitemap(at(`${folder}sitemap.xml`), signal)),
    readSitemapInRobotsTxt(at('/robots.txt'), signal),
  ]);
  signal.throwIfAborted();
  return lists.flat().filter(({ url }) => isPage(url));
}

/** Nobody chose these for the agent, so any that might act, or that carry a token, are left alone. */
export function linkedPages(): Listing[] {
  const links = linksIn(document).filter(isPlainLink);
  return [
    { href: location.href, words: document.title },
    ...links.map((link) => ({ href: link.href, words: link.text })),
  ]
    .flatMap(({ href, words }) => listing(resolve(href, location.href), words))
    .filter(({ url }) => isPage(url) && !url.search && !ACTION.test(url.pathname))
    .filter(({ url }) => !describeAddress(url).includes(HIDDEN));
}

async function readLlmsTxt(url: URL, signal: AbortSignal): Promise<Listing[]> {
  const { text, headers } = await fetchText(url, signal);
  if (/html/.test(headers.get('content-type')!)) return [];
  return [...text.matchAll(MARKDOWN_LINK)].flatMap(([, name, address, about]) =>
    listing(resolve(address!, url), `${name} ${about}`),
  );
}

async function readSitemap(url: URL, signal: AbortSignal, mayNest = true): Promise<Listing[]> {
  const { isIndex, addresses } = parseSitemap((await fetchText(url, signal)).text);
  const listings = addresses.flatMap((address) => listing(onOrigin(address, url), ''));
  if (!isIndex) return listings;
  const nested = listings.slice(0, mayNest ? MAX_SITEMAPS : 0).map((each) => readSitemap(each.url, signal, false));
  return (await loaded(nested)).flat();
}

async function readSitemapInRobotsTxt(url: URL, signal: AbortSignal): Promise<Listing[]> {
  const address = /^sitemap:\s*(\S+)/im.exec((await fetchText(url, signal)).text)?.[1];
  const sitemap = address && onOrigin(address, url);
  return sitemap && sitemap.pathname !== '/sitemap.xml' ? readSitemap(sitemap, signal) : [];
}

const listing = (url: URL | undefined, words: string): Listing[] => (url ? [{ url, words }] : []);

const isPage = (url: URL): boolean =>
  url.origin === location.origin && /^https?:$/.test(url.protocol) && !FILE.test(url.pathname);
