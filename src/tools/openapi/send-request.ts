import type { SiteHeaders } from '../../agent/api.ts';
import { ToolError } from '../../agent/tools/tool.ts';
import { parseExactJson } from '../../common/exact-json.ts';
import type { EncodedRequest } from './encode-request.ts';

/** Where Rails and Laravel, Angular and Spring, and Django keep the token, and the header that each wants it in. */
const CSRF_META = { 'csrf-token': 'x-csrf-token' };
const CSRF_COOKIES = { 'XSRF-TOKEN': 'x-xsrf-token', csrftoken: 'x-csrftoken' };

/** Sends a request with the visitor's own session. Resolves to its data, or to the response if that is an error. */
export async function sendRequest(
  { url, ...request }: EncodedRequest,
  siteHeaders: SiteHeaders | undefined,
  signal: AbortSignal,
): Promise<unknown> {
  const isOwnOrigin = new URL(url).origin === globalThis.location?.origin;
  const isRead = /^(GET|HEAD)$/.test(request.method);
  const added = { ...(isOwnOrigin && !isRead && csrfHeaders()), ...(await headersOf(siteHeaders)) };
  for (const [name, value] of Object.entries(added)) request.headers.set(name, value);
  // Either way, no redirect leads to another origin.
  const limits: RequestInit = isOwnOrigin ? { mode: 'same-origin' } : { redirect: 'manual' };
  const response = await fetch(url, { ...request, ...limits, credentials: 'include', signal }).catch(() => undefined);
  if (!response || response.type === 'opaqueredirect' || (response.status >= 300 && response.status < 400)) {
    const cause = 'The server could not be reached, or redirected to another site.';
    throw isRead ? new Error(cause) : new ToolError('outcome_unknown', `${cause} The call may have taken effect.`);
  }
  if (!response.ok) return response;
  const type = response.headers.get('content-type') ?? 'text/plain';
  // A session that has run out is often redirected to the sign-in page, which comes with status 200.
  if (response.redirected && type.includes('html')) {
    const cause = `The server redirected to the page ${new URL(response.url).pathname}. The visitor may have to sign in.`;
    throw isRead ? new Error(cause) : new ToolError('outcome_unknown', cause);
  }
  if (!/json|^text\/|xml|yaml/.test(type)) return `Status ${response.status}, with a file of type ${type}.`;
  const text = await textOf(response, type).catch(() => undefined);
  if (text === undefined) {
    const cause = `Status ${response.status}, but the answer could not be read.`;
    if (isRead) throw new Error(cause);
    return cause;
  }
  try {
    return type.includes('json') && text ? parseExactJson(text) : text || undefined;
  } catch {
    return text;
  }
}

async function textOf(response: Response, type: string): Promise<string> {
  return new TextDecoder(/charset="?([\w-]+)/i.exec(type)?.[1]).decode(await response.arrayBuffer());
}

export async function headersOf(headers: SiteHeaders | undefined): Promise<Record<string, string> | undefined> {
  return typeof headers === 'function' ? headers() : headers;
}

function csrfHeaders(): Record<string, string> {
  const cookies = new Map(document.cookie.split('; ').map((pair) => pair.split(/=(.*)/, 2) as [string, string]));
  const pairs = [
    ...Object.entries(CSRF_META).map(([name, header]) => [
      header,
      document.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content,
    ]),
    ...Object.entries(CSRF_COOKIES).map(([name, header]) => [header, decodeURIComponent(cookies.get(name) ?? '')]),
  ];
  return Object.fromEntries(pairs.filter(([, token]) => token));
}
