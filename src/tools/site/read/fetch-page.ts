import { pause } from '../../../common/abort.ts';
import { breather } from '../../../common/breather.ts';
import { describeAddress } from '../../page/privacy/describe-address.ts';
import { HIDDEN } from '../../page/privacy/sanitize.ts';
import { noteSecretText, tellableText } from '../../page/privacy/secret-text.ts';
import { mainContent, type Writer } from '../content/main-content.ts';
import { markdownSections } from '../content/markdown.ts';
import { findObstacle, isNoindex, isSentToSignIn, refreshTarget, type Obstacle } from '../content/obstacles.ts';
import type { Page } from '../content/page.ts';
import { fetchText, SIGN_IN } from './fetch-text.ts';

export const OBSTACLES: Record<Obstacle, string> = {
  'sign-in': SIGN_IN,
  private: 'The site keeps that page private. The visitor must read it.',
  shell: 'That page is an empty application shell: scripts draw its content. It can be read only once it is open.',
  redirect: 'That page only forwards to another.',
  empty: 'That page has no text. Call site_search to find another.',
};

export interface FetchedPage extends Page {
  noindex: boolean;
}

/** Throws, with words for the model, if the page has nothing to tell. */
export async function fetchPage(address: URL, signal: AbortSignal, { withLinks = false } = {}): Promise<FetchedPage> {
  const { url: reached, headers, text } = await fetchText(address, signal);
  if (isSentToSignIn(address.href, reached.href)) throw new Error(SIGN_IN);
  // A redirect may add a token, which the address that was asked for does not give away.
  const url = describeAddress(reached).includes(HIDDEN) ? address : reached;
  if (!/html/i.test(headers.get('content-type')!)) {
    if (!/^text\/(plain|markdown)/i.test(headers.get('content-type')!))
      throw new Error('That is data, not a page. Call site_search.');
    const sections = markdownSections(text);
    if (!sections.length) throw new Error(OBSTACLES.empty);
    return { url, title: sections[0]!.heading, sections, noindex: isNoindex(headers) };
  }
  const page = parseInertly(text);
  const breathe = breather();
  for (const _ of noteSecretText(page)) await breathe();
  await pause(0);
  const base = resolve(page.querySelector('base[href]')?.getAttribute('href') ?? '', reached) ?? reached;
  const content = mainContent(page, { text: tellableText, link: withLinks ? linkWriter(base, url) : undefined });
  const obstacle = findObstacle(page, content.sections);
  if (!obstacle) return { url, ...content, noindex: isNoindex(headers, page) };
  const target = obstacle === 'redirect' && resolve(refreshTarget(page)!, base);
  throw new Error(OBSTACLES[obstacle] + (target ? ` It is ${describeAddress(target)}` : ''));
}

/** Keeps the first link to each other page of the site, so that the model can read on. */
function linkWriter(base: URL, page: URL): Writer['link'] {
  const seen = new Set([page.pathname + page.search]);
  return (words, href) => {
    const url = resolve(href, base);
    if (url?.origin !== page.origin || seen.has(url.pathname + url.search)) return words;
    seen.add(url.pathname + url.search);
    return `[${words.trim()}](${describeAddress(url)})`;
  };
}

export function resolve(address: string, base: URL | string): URL | undefined {
  return URL.canParse(address, base) ? new URL(address, base) : undefined;
}

interface HtmlPolicy {
  createHTML(html: string): string;
}

let policy: HtmlPolicy | undefined;

/** Such a document runs no script and loads nothing, and no node of it ever joins the page. So any HTML is safe here. */
function parseInertly(html: string): Document {
  const { trustedTypes } = globalThis as {
    trustedTypes?: { createPolicy(name: string, rules: HtmlPolicy): HtmlPolicy };
  };
  const parse = (source: string): Document => new DOMParser().parseFromString(source, 'text/html');
  try {
    return parse(policy?.createHTML(html) ?? html);
  } catch {
    // The page requires Trusted Types. Other pages are spared a policy that their CSP may not list.
    policy = trustedTypes!.createPolicy('agent-chat-inert', { createHTML: (source) => source });
    return parse(policy.createHTML(html));
  }
}
