import { ignore } from '../common/ignore.ts';
import { HistoryError, STATUS } from '../history/remote/history-error.ts';
import { matchesOrigin, parseHostPattern } from '../policy/hosts.ts';
import { bodyPool } from '../proxy/limits/body-pool.ts';
import { memoryCounters } from '../proxy/limits/counters.ts';
import { accountNamed, countRequest, identify } from './admit.ts';
import { Account } from './database/account.ts';
import { deleteExpired, openDatabase, type Database } from './database/database.ts';
import { resolveOptions, type HistoryOptions } from './options.ts';
import { readCall, type Call } from './read-call.ts';

const BODIES_AT_ONCE = 4;
const SWEEP_MS = 3_600_000;

export interface HistoryHandler {
  (request: Request): Promise<Response>;
  /** Resolves once the tables are up to date and the database answers, or rejects with the cause. */
  ready(): Promise<void>;
  /** Deletes all that is stored for the account that `authorize` calls `id`. */
  eraseAccount(id: string | number | bigint): Promise<void>;
  close(): Promise<void>;
}

/** The other end of `remoteHistory`. It answers `POST` at whatever path it is mounted on. */
export function createHistoryHandler(options: HistoryOptions): HistoryHandler {
  const { database, authorize, limits, retentionDays, ...optional } = resolveOptions(options);
  const { counters = memoryCounters(), origins = [], onError = console.error } = optional;
  const patterns = origins.map(parseHostPattern);
  const leaseBody = bodyPool(BODIES_AT_ONCE * limits.bodyBytes);
  let opening: Promise<Database> | undefined;
  let sweep: NodeJS.Timeout | undefined;
  let closed = false;

  /** Opened on first use, so that a build which only imports the route needs no database, and again after a failure. */
  function open(): Promise<Database> {
    if (closed) throw new Error('The history is closed.');
    return (opening ??= start().catch((error: unknown) => {
      opening = undefined;
      throw error;
    }));
  }

  async function start(): Promise<Database> {
    const opened = await openDatabase(database, limits, retentionDays);
    if (retentionDays) {
      const sweepNow = (): void => void deleteExpired(opened).catch((error) => closed || onError(error));
      sweep = setInterval(sweepNow, SWEEP_MS).unref();
      sweepNow();
    }
    return opened;
  }

  async function answer(request: Request, isListed: boolean): Promise<Response> {
    const { method: verb, headers } = request;
    if (!isListed && ['cross-site', 'same-site'].includes(headers.get('sec-fetch-site') ?? '')) {
      throw new HistoryError('forbidden', "The request's origin is not among the history's origins.");
    }
    if (verb === 'OPTIONS') return preflight(headers);
    // Another site's page cannot send this type without a preflight, so it cannot act with the visitor's cookies.
    if (verb !== 'POST' || !/^application\/json\b/i.test(headers.get('content-type') ?? '')) {
      throw new HistoryError('bad_request', 'The history takes POST, with application/json.');
    }
    const account = await identify(request, authorize);
    await countRequest(account, counters, limits.requestsPerMinute);
    const lease = leaseBody(account, limits.bodyBytes);
    return readCall(request, limits.bodyBytes, lease)
      .then((call) => perform(account, call))
      .finally(lease.release);
  }

  async function perform(account: string, { method, args, account: meant = account }: Call): Promise<Response> {
    if (meant !== account) throw new HistoryError('wrong_account', 'Another account is signed in now.');
    const records = new Account(await open(), account);
    return Response.json({ result: await Reflect.apply(records[method], records, args) });
  }

  function refuse(cause: unknown): Response {
    const { code, message, retryAfterSeconds } =
      cause instanceof HistoryError ? cause : new HistoryError('unavailable', 'The history is unavailable right now.');
    if (code === 'unavailable' || code === 'misconfigured') onError(cause);
    const headers = new Headers(retryAfterSeconds ? { 'retry-after': String(retryAfterSeconds) } : {});
    return Response.json(
      { error: { code, message, retry_after: retryAfterSeconds } },
      { status: STATUS[code], headers },
    );
  }

  async function handle(request: Request): Promise<Response> {
    const origin = request.headers.get('origin');
    const isListed = !!origin && patterns.some((pattern) => matchesOrigin(pattern, origin));
    const response = await answer(request, isListed).catch(refuse);
    response.headers.set('cache-control', 'no-store');
    if (isListed) {
      response.headers.set('access-control-allow-origin', origin);
      response.headers.set('access-control-allow-credentials', 'true');
    }
    return response;
  }

  return Object.assign(handle, {
    ready: async () => void (await (await open()).sql.query('select 1')),
    eraseAccount: async (id: unknown) => new Account(await open(), accountNamed(id)).eraseAccount(),
    async close() {
      if (closed) return;
      closed = true;
      const opened = await opening?.catch(ignore);
      clearInterval(sweep);
      await opened?.sql.close();
    },
  });
}

/** It grants nothing without the headers that a listed origin gets. */
function preflight(headers: Headers): Response {
  return new Response(null, {
    status: 204,
    headers: {
      'access-control-allow-methods': 'POST',
      'access-control-allow-headers': headers.get('access-control-request-headers') ?? '',
      'access-control-max-age': '7200',
    },
  });
}
