import { ToolError } from '../../../agent/tools/tool.ts';
import { readBody } from '../../../common/read-body.ts';

const MAX_BYTES = 5_000_000;

export const SIGN_IN = 'That page asks for a sign-in, and site_read is never signed in. The visitor must open it.';

export interface Fetched {
  /** After any redirects. */
  url: URL;
  headers: Headers;
  text: string;
}

/** Gets a text of this site as a stranger would see it. The browser refuses a redirect to another origin unsent. */
export async function fetchText(url: URL, signal: AbortSignal): Promise<Fetched> {
  // The browser's cache is shared with the visitor's own, signed-in requests, so it is neither read nor written.
  const response = await fetch(url, { mode: 'same-origin', credentials: 'omit', cache: 'no-store', signal }).catch(
    () => {
      signal.throwIfAborted();
      throw new Error('That page redirects to another site, or the network is down. Tell the visitor.');
    },
  );
  const { status, headers } = response;
  const type = headers.get('content-type') ?? '';
  const isPackedSitemap = url.pathname.endsWith('.xml.gz') && /gzip|octet-stream/i.test(type);
  const refusal = refusalOf(status, isPackedSitemap ? 'application/xml' : type);
  if (refusal) {
    void response.body?.cancel();
    throw refusal;
  }
  const charset = /charset="?([\w-]+)/i.exec(type)?.[1] ?? document.characterSet;
  const content = isPackedSitemap
    ? new Response(response.body?.pipeThrough(new DecompressionStream('gzip')))
    : response;
  return {
    url: new URL(response.url),
    headers,
    text: new TextDecoder(charset).decode(await readBody(content, MAX_BYTES)),
  };
}

function refusalOf(status: number, type: string): Error | undefined {
  if (status === 401 || status === 403) return new Error(SIGN_IN);
  if (status === 404 || status === 410) {
    return new ToolError('invalid_arguments', 'There is no such page. Call site_search to find the right one.');
  }
  if (status >= 300) return new Error(`The site answered with status ${status}. Try another page.`);
  if (!/^text\/(html|plain|markdown|xml)|^application\/(xhtml\+)?xml/i.test(type)) {
    return new Error('That is a file, not a page, so it cannot be read. Give the visitor the link.');
  }
}
