import { parseHTML } from 'linkedom';
import { parse, serialize } from 'parse5';
import { decodeText } from '../common/decode-text.ts';
import { noteSecretText, tellableText } from '../tools/page/privacy/secret-text.ts';
import { escapeHtml, toIndexedHtml } from '../tools/site/content/indexed-text.ts';
import { mainContent } from '../tools/site/content/main-content.ts';
import { findObstacle, isNoindex, isSentToSignIn, type Obstacle } from '../tools/site/content/obstacles.ts';
import type { SourcePage } from './source.ts';

const OBSTACLES: Record<Obstacle, string> = {
  private: 'It is marked data-agent-private.',
  'sign-in': 'It is a sign-in page.',
  redirect: 'It only forwards to another page.',
  shell: 'It is empty until its scripts run.',
  empty: 'It has no text.',
};
const ERROR_PAGE = /\/(404|500)(\.html?|\/)$/;

export interface PreparedPage {
  url: string;
  /** Empty if the page does not say. */
  language: string;
  head: string;
  body: string;
  privateParts: number;
}

/** Reduces a page to what `site_read` would find in it. Rejects, with the reason, if it is to be left out. */
export async function preparePage(source: SourcePage): Promise<PreparedPage> {
  if (ERROR_PAGE.test(source.url)) throw new Error('It is an error page.');
  const { bytes, headers, url = source.url } = await source.load();
  if (isSentToSignIn(source.url, url)) throw new Error(OBSTACLES['sign-in']);
  // parse5 repairs markup as browsers do, so a private part ends where it does for a visitor. linkedom adds the DOM.
  const { document } = parseHTML(serialize(parse(decodeText(bytes))));
  if (isNoindex(headers, document)) throw new Error('It is marked noindex.');
  // The index keeps no markup, so what is secret for the place where it stands must be withheld now.
  Array.from(noteSecretText(document));
  const { title, sections } = mainContent(document, { text: tellableText });
  const obstacle = findObstacle(document, sections);
  if (obstacle) throw new Error(OBSTACLES[obstacle]);
  return {
    url,
    language: (document.documentElement.getAttribute('lang') ?? '').trim().toLowerCase().replace('_', '-'),
    head: `<meta data-pagefind-meta="title[content]" content="${escapeHtml(title)}">`,
    body: toIndexedHtml(sections),
    privateParts: document.querySelectorAll('[data-agent-private]').length,
  };
}
