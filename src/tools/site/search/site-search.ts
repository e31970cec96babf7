import { ToolError } from '../../../agent/tools/tool.ts';
import { messageOf } from '../../../common/error-message.ts';
import type { Findings } from '../../../common/site-findings.ts';
import { passageOf } from '../read/passage.ts';
import { bestPassages } from './best-passages.ts';
import type { Candidates } from './candidates.ts';
import { candidatesFromIndex } from './from-index.ts';
import { candidatesFromLists } from './from-lists.ts';
import { loadPagefind, type Pagefind } from './pagefind.ts';
import { listedPages, type Listing } from './site-lists.ts';
import { termsOf, type Term } from './terms.ts';

const DEFAULT_INDEX = '/pagefind/';
const MAX_HITS = 5;

const FOUND =
  'Answer from these passages, and link the one you use. For more of one, call site_read with its url. If none has the answer, say that the site does not say.';
const NOT_FOUND = 'Nothing was found. Try once more with other words, or tell the visitor that the site does not say.';

/** Searches the site's index or, without one that works, the pages that the site lists. */
export class SiteSearch {
  #indexAddress: string | undefined;
  #pagefind?: Promise<Pagefind | undefined>;
  #listed?: Listing[];

  constructor(indexAddress?: string) {
    this.#indexAddress = indexAddress;
  }

  async search(query: string, signal: AbortSignal): Promise<Findings> {
    const terms = termsOf(query);
    if (!terms.length) throw new ToolError('invalid_arguments', 'Give the words to look for in "query".');
    const candidates = (await this.#fromIndex(terms, signal)) ?? (await this.#fromLists(terms, signal));
    signal.throwIfAborted();
    const hits = (await bestPassages(candidates, terms)).slice(0, MAX_HITS);
    return {
      passages: hits.map(({ page, section, text }) => passageOf(page, section, text)),
      note: [candidates.caveat, hits.length ? FOUND : NOT_FOUND].filter(Boolean).join(' '),
    };
  }

  async #fromIndex(terms: Term[], signal: AbortSignal): Promise<Candidates | undefined> {
    const address = this.#indexAddress || DEFAULT_INDEX;
    try {
      const pagefind = await (this.#pagefind ??= loadPagefind(address));
      if (pagefind) return await candidatesFromIndex(pagefind, terms, signal);
      if (this.#indexAddress) throw new Error('There is no pagefind-entry.json there.');
    } catch (error) {
      signal.throwIfAborted();
      // The fault may pass, so the next search tries again.
      this.#pagefind = undefined;
      console.warn(`agent-chat: Searching without the index at ${address}. ${messageOf(error)}`);
    }
  }

  async #fromLists(terms: Term[], signal: AbortSignal): Promise<Candidates> {
    if (!this.#listed?.length) this.#listed = await listedPages(signal);
    return candidatesFromLists(this.#listed, terms, signal);
  }
}
