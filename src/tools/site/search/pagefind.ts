// Loads a site's own Pagefind bundle, of any version 1.
import { ENTRY_FILE, SMALL_PAGE_BYTES, type PageSizes } from '../content/page-sizes.ts';

const EMPTY_WASM_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/** The defaults suit a word that is still being typed. These prefer whole words, and no title wins by one word alone. */
const RANKING = { termSimilarity: 5, termSaturation: 2, pageLength: 0.5, metaWeights: { title: 0 } };

export interface PagefindResult {
  id: string;
  score: number;
  /** The positions of the matching words in the page. */
  words: number[];
  data(): Promise<Fragment>;
}

export interface Fragment {
  url: string;
  content: string;
  meta: { title?: string };
  anchors: { id: string }[];
}

export interface Pagefind {
  search(words: string): Promise<PagefindResult[]>;
  pageCount: number;
  /** The most that loading a page downloads, if `agent-chat-index` built the index. */
  bytesOf(id: string): number;
}

interface Engine {
  search(words: string): Promise<{ results: PagefindResult[] }>;
  createInstance?(options: object): Engine;
}

interface Entry extends PageSizes {
  languages: Record<string, { page_count: number }>;
}

/** Nothing if the site has no bundle there. Rejects if it has one that cannot run, as under a CSP without WebAssembly. */
export async function loadPagefind(address: string): Promise<Pagefind | undefined> {
  const folder = new URL(address.trim().replace(/(\/pagefind\.js|\/)?$/, '/'), document.baseURI);
  const response = await fetch(new URL(ENTRY_FILE, folder), { credentials: 'omit' });
  // A single-page application answers every address with its shell.
  if (response.status === 404 || /html/.test(response.headers.get('content-type') ?? '')) return;
  const { languages, agent_chat_page_bytes: sizes }: Entry = await response.json();
  // Where this is forbidden, Pagefind would raise errors on the page, and older versions would wait for ever.
  await WebAssembly.compile(EMPTY_WASM_MODULE);
  const script = new URL('pagefind.js', folder).href;
  const shared: Engine = await import(/* @vite-ignore */ /* webpackIgnore: true */ script);
  // The site's own search box may use the shared one, so an older version that has no other is left as it is.
  const engine = shared.createInstance?.({ ranking: RANKING }) ?? shared;
  const language = document.documentElement.lang.toLowerCase();
  const own = languages[language] ?? languages[language.split('-')[0]!];
  return {
    search: async (words) => (await engine.search(words)).results,
    bytesOf: (id) => sizes?.[id] ?? SMALL_PAGE_BYTES,
    pageCount: own?.page_count ?? Math.max(...Object.values(languages).map((each) => each.page_count)),
  };
}
