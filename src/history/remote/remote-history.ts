import type { SiteHeaders } from '../../agent/api.ts';
import type { Entry } from '../../agent/journal/entries.ts';
import type { AccountRecords } from '../../agent/journal/records.ts';
import { unlessAborted } from '../../common/abort.ts';
import { ignore } from '../../common/ignore.ts';
import { HistoryError, STATUS, type HistoryErrorCode } from './history-error.ts';

const ANSWER_MS = 10_000;
/** A large request gets the time that this slow a connection needs to send it. */
const CHARACTERS_PER_MS = 20;
const DOWNLOAD_MS = 300_000;

export interface RemoteHistoryOptions {
  /** Where `createHistoryHandler` is mounted. */
  url: string;
  /** Sent with every request: an object, or a function that is asked again after a 401. */
  headers?: SiteHeaders;
  /** As for `fetch`: `include` sends cookies to another origin. */
  credentials?: RequestCredentials;
}

export interface RemoteHistory extends Required<AccountRecords> {
  /** Deletes all that the server holds for the visitor who is signed in. */
  eraseAccount(): Promise<void>;
}

/** The server's answer to `entries`. */
export interface EntryPage {
  entries: Entry[];
  /** Where to go on from, if the rest did not fit. */
  next?: number;
}

interface Answer {
  result?: unknown;
  error?: { code: HistoryErrorCode; message: string; retry_after?: number };
}

/** The records of whoever the server's `authorize` says is asking. Each method is one request, except a large read. */
export function remoteHistory(options: RemoteHistoryOptions): RemoteHistory {
  if (!String(options?.url ?? '').trim()) throw new TypeError('remoteHistory needs a url.');
  return recordsAt(options);
}

function recordsAt(options: RemoteHistoryOptions, account?: string): RemoteHistory {
  const call = <Result>(method: keyof RemoteHistory, ...args: unknown[]): Promise<Result> =>
    request(options, JSON.stringify({ method, args, account })) as Promise<Result>;
  return {
    url: String(options.url),
    threads: () => call('threads'),
    thread: (id) => call('thread', id),
    async entries(id, from, to) {
      const pages: Entry[][] = [];
      for (let next: number | undefined = Math.max(from, 0); next !== undefined;) {
        const page: EntryPage = await call('entries', id, next, Math.min(to, Number.MAX_SAFE_INTEGER));
        pages.push(page.entries);
        next = page.next;
      }
      return pages.flat();
    },
    write: async (thread, entries) => call('write', thread, entries),
    insert: async (threads) => call('insert', threads),
    delete: (id) => call('delete', id),
    clear: () => call('clear'),
    search: (query, limit) => call('search', query, limit),
    grants: () => call('grants'),
    setGrant: (tool, granted) => call('setGrant', tool, granted),
    account: () => call('account'),
    forAccount: (id) => recordsAt(options, id),
    eraseAccount: () => call('eraseAccount'),
  };
}

async function request(options: RemoteHistoryOptions, body: string): Promise<unknown> {
  let response = await post(options, body);
  if (response.status === STATUS.unauthorized && typeof options.headers === 'function') {
    response = await post(options, body);
  }
  const answer = (await unlessAborted(response.json(), AbortSignal.timeout(DOWNLOAD_MS)).catch(ignore)) as
    Answer | undefined;
  if (response.ok && answer) return answer.result;
  const error = answer?.error;
  if (error && Object.hasOwn(STATUS, error.code)) {
    throw new HistoryError(error.code, error.message, { retryAfterSeconds: error.retry_after });
  }
  // Something in front of the handler has answered, such as the site's sign-in or its limit on bodies.
  const code = (['unauthorized', 'too_large', 'rate_limited'] as const).find((key) => STATUS[key] === response.status);
  throw new HistoryError(
    code ?? 'unavailable',
    `${options.url} answered ${response.status}, and not as a history does.`,
  );
}

async function post({ url, headers: site, credentials }: RemoteHistoryOptions, body: string): Promise<Response> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), ANSWER_MS + body.length / CHARACTERS_PER_MS);
  try {
    const given = typeof site === 'function' ? await unlessAborted(Promise.resolve(site()), late.signal) : site;
    const headers = new Headers(given);
    headers.set('content-type', 'application/json');
    // A redirect would carry the threads, and the site's headers, to an address that the site never named.
    return await fetch(url, { method: 'POST', headers, body, credentials, redirect: 'error', signal: late.signal });
  } catch (cause) {
    throw new HistoryError('unavailable', `Could not reach the history at ${url}.`, { cause });
  } finally {
    clearTimeout(timer);
  }
}
