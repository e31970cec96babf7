import { gunzipSync } from 'node:zlib';
import { messageOf } from '../common/error-message.ts';
import { readBody } from '../common/read-body.ts';
import { onOrigin, parseSitemap } from '../tools/site/content/sitemap.ts';
import { MAX_PAGE_BYTES, type SourcePage } from './source.ts';

/** The limit that sitemaps.org sets. */
const MAX_SITEMAP_BYTES = 52_428_800;
const MAX_REDIRECTS = 5;
const TIMEOUT_MS = 30_000;

/** The pages that a sitemap lists. All are fetched from the origin that serves the sitemap, whichever host it names. */
export async function sitemapPages(address: string): Promise<SourcePage[]> {
  const given = new URL(address);
  const sitemaps = new Set([given.pathname.endsWith('/') ? new URL('sitemap.xml', given).href : given.href]);
  const pages = new Set<string>();
  for (const sitemap of sitemaps) {
    const { url, text } = await readSitemap(sitemap, sitemaps.size === 1);
    const { isIndex, addresses } = parseSitemap(text);
    for (const each of addresses.flatMap((listed) => onOrigin(listed, url) ?? []))
      (isIndex ? sitemaps : pages).add(each.href);
  }
  if (!pages.size)
    throw new Error(`${address} lists no pages. Give the address of a sitemap, such as ${given.origin}/sitemap.xml.`);
  return Array.from(pages, (url) => ({ url, load: () => loadPage(url) }));
}

/** The address that the owner typed may lead anywhere, as from http to https or to www. */
async function readSitemap(address: string, isTyped: boolean): Promise<{ url: URL; text: string }> {
  try {
    const response = await (isTyped ? request(address, 'follow') : fetchWithinOrigin(address));
    const bytes = await readOk(response, MAX_SITEMAP_BYTES);
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const text = new TextDecoder().decode(isGzip ? gunzipSync(bytes, { maxOutputLength: MAX_SITEMAP_BYTES }) : bytes);
    return { url: new URL(response.url), text };
  } catch (error) {
    throw new Error(`The sitemap at ${address} cannot be read. ${messageOf(error)}`, { cause: error });
  }
}

async function loadPage(address: string): ReturnType<SourcePage['load']> {
  const response = await fetchWithinOrigin(address);
  const { url, headers } = response;
  if (response.ok && !/html/i.test(headers.get('content-type') ?? '')) {
    await response.body?.cancel();
    throw new Error('It is not HTML.');
  }
  return { url, headers, bytes: await readOk(response, MAX_PAGE_BYTES) };
}

async function fetchWithinOrigin(address: string, redirects = 0): Promise<Response> {
  const response = await request(address, 'manual');
  const location = response.headers.get('location');
  if (!location || response.status < 300) return response;
  await response.body?.cancel();
  const next = new URL(location, address);
  if (next.origin !== new URL(address).origin) throw new Error('It redirects to another site.');
  if (redirects === MAX_REDIRECTS) throw new Error('It redirects too often.');
  return fetchWithinOrigin(next.href, redirects + 1);
}

function request(address: string, redirect: RequestRedirect): Promise<Response> {
  return fetch(address, { redirect, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error: Error) => {
    throw new Error(`The server did not answer: ${messageOf(error.cause ?? error)}.`, { cause: error });
  });
}

async function readOk(response: Response, maxBytes: number): Promise<Uint8Array> {
  if (response.ok) return readBody(response, maxBytes);
  await response.body?.cancel();
  throw new Error(`The server answered with status ${response.status}.`);
}
