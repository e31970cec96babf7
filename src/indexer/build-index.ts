import { basename } from 'node:path';
import type { IndexFile, PagefindIndex } from 'pagefind';
import { messageOf } from '../common/error-message.ts';
import { escapeHtml } from '../tools/site/content/indexed-text.ts';
import { ENTRY_FILE, SMALL_PAGE_BYTES, type PageSizes } from '../tools/site/content/page-sizes.ts';
import { preparePage, type PreparedPage } from './prepare-page.ts';
import type { SourcePage } from './source.ts';

const PAGES_AT_ONCE = 4;
/** A fifth of Pagefind's default. A sentence has many words, and each downloads the chunk of the index that it is in. */
const CHUNK_SIZE = '4000';
const PAGE_EXTENSION = '.pf_fragment';

export interface BuiltIndex {
  /** Empty if no page was indexed. */
  files: IndexFile[];
  indexed: number;
  /** The addresses of the pages that were left out, by the reason. */
  skipped: Map<string, string[]>;
  privateParts: number;
}

export async function buildIndex(sources: SourcePage[], onProgress?: (done: number) => void): Promise<BuiltIndex> {
  const pagefind = await importPagefind();
  const { pages, skipped } = await preparePages(sources, onProgress);
  const privateParts = pages.reduce((sum, page) => sum + page.privateParts, 0);
  process.env.PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE ??= CHUNK_SIZE;
  try {
    const files = pages.length ? await indexPages(checked(await pagefind.createIndex()).index!, pages) : [];
    return { files, indexed: pages.length, skipped, privateParts };
  } finally {
    await pagefind.close();
  }
}

/** Pagefind is a binary for each platform, so only the sites that build an index install it. */
function importPagefind(): Promise<typeof import('pagefind')> {
  return import('pagefind').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new Error(
      'Pagefind builds the index, and is not installed. Run "npm install pagefind", then this command again.',
    );
  });
}

async function preparePages(
  sources: SourcePage[],
  onProgress?: (done: number) => void,
): Promise<Pick<BuiltIndex, 'skipped'> & { pages: PreparedPage[] }> {
  const pages = new Map<string, PreparedPage>();
  const skipped = new Map<string, string[]>();
  for (let start = 0; start < sources.length; start += PAGES_AT_ONCE) {
    const batch = sources.slice(start, start + PAGES_AT_ONCE);
    const outcomes = await Promise.allSettled(batch.map(preparePage));
    outcomes.forEach((outcome, at) => {
      if (outcome.status === 'fulfilled' && !pages.has(outcome.value.url))
        return void pages.set(outcome.value.url, outcome.value);
      const reason = outcome.status === 'rejected' ? messageOf(outcome.reason) : 'It is the same page as another.';
      if (!skipped.has(reason)) skipped.set(reason, []);
      skipped.get(reason)!.push(batch[at]!.url);
    });
    onProgress?.(start + batch.length);
  }
  return { pages: [...pages.values()], skipped };
}

async function indexPages(index: PagefindIndex, pages: PreparedPage[]): Promise<IndexFile[]> {
  const languageOf = languageChooser(pages);
  for (const page of pages) {
    const content = `<html lang="${escapeHtml(languageOf(page))}"><head>${page.head}</head><body>${page.body}</body></html>`;
    checked(await index.addHTMLFile({ url: page.url, content }));
  }
  return withPageSizes(checked(await index.getFiles()).files);
}

function withPageSizes(files: IndexFile[]): IndexFile[] {
  const large = files
    .filter(({ path, content }) => path.endsWith(PAGE_EXTENSION) && content.length > SMALL_PAGE_BYTES)
    .map(({ path, content }) => [basename(path, PAGE_EXTENSION), content.length]);
  const sizes: PageSizes = { agent_chat_page_bytes: Object.fromEntries(large) };
  return files.map((file) => {
    if (file.path !== ENTRY_FILE) return file;
    const entry = JSON.parse(new TextDecoder().decode(file.content));
    return { ...file, content: Buffer.from(JSON.stringify({ ...entry, ...sizes })) };
  });
}

/**
 * Pagefind keeps an index for each language tag, and searches only the visitor's. So "en-US" joins "en", and pages with
 * no tag join the site's main language. Chinese keeps its tags, since they tell two scripts apart.
 */
function languageChooser(pages: PreparedPage[]): (page: PreparedPage) => string {
  const tagOf = ({ language }: PreparedPage): string =>
    language.startsWith('zh') ? language : language.split('-')[0]!;
  const counts = new Map<string, number>();
  for (const tag of pages.map(tagOf)) if (tag) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const main = [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? guessLanguage(pages);
  return (page) => tagOf(page) || main;
}

/** Pagefind must know Japanese and Chinese to find their words at all. English stemming does other languages no harm. */
function guessLanguage(pages: PreparedPage[]): string {
  const isMostly = (script: RegExp): boolean => pages.filter(({ body }) => script.test(body)).length > pages.length / 2;
  return isMostly(/\p{sc=Hiragana}/u)
    ? 'ja'
    : isMostly(/\p{sc=Hangul}/u)
      ? 'ko'
      : isMostly(/\p{sc=Han}/u)
        ? 'zh'
        : 'en';
}

function checked<Reply extends { errors: string[] }>(reply: Reply): Reply {
  if (reply.errors.length) throw new Error(`Pagefind failed: ${reply.errors.join(' ')}`);
  return reply;
}
