// `agent-chat-index` adds the sizes of the larger pages to Pagefind's entry file, so that a search can plan its downloads.

export const ENTRY_FILE = 'pagefind-entry.json';
/** No page that is left out of the list is larger. */
export const SMALL_PAGE_BYTES = 4000;

export interface PageSizes {
  /** By the id that Pagefind gives the page. */
  agent_chat_page_bytes?: Record<string, number>;
}
