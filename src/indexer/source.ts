/** One page to be indexed. */
export interface SourcePage {
  /** As the index stores it: a path from the folder's top, or a whole address. */
  url: string;
  /** Rejects, with the reason, if the page cannot be had. */
  load(): Promise<{ bytes: Uint8Array; headers?: Headers; url?: string }>;
}

export const MAX_PAGE_BYTES = 20_000_000;
