import { matchesOrigin } from '../policy/hosts.ts';
import { RUN_HEADER } from '../policy/wire.ts';
import { complete } from './completion.ts';
import { bodyPool } from './limits/body-pool.ts';
import { memoryCounters } from './limits/counters.ts';
import { quotaOf } from './limits/quota.ts';
import { startTrace, type Trace } from './log/request-trace.ts';
import { ProxyError } from './protocol/proxy-error.ts';
import { findPayer } from './request/find-payer.ts';
import { identify } from './request/identify.ts';
import { policyDocument } from './request/policies.ts';
import { resolveOptions, type ProxyOptions } from './settings/proxy-options.ts';
import { loadUpstreams } from './upstreams/load-upstream.ts';

/** What a `Request` does not say. */
export interface Connection {
  /** The address at the other end of the socket. */
  remoteAddress?: string;
  /** For platforms that drop a request's work when its visitor leaves, before its slot and tokens are given back. */
  waitUntil?(work: Promise<unknown>): void;
}

export type ProxyHandler = (request: Request, connection?: Connection) => Promise<Response>;

/** Answers `POST …/chat/completions` and `GET …/policy`, under whatever path it is mounted on. */
export function createProxy(options: ProxyOptions): ProxyHandler {
  const settings = resolveOptions(options);
  const counters = settings.counters ?? memoryCounters();
  const leaseBody = bodyPool(settings.limits.bodyBytesAtOnce);
  const upstreams = loadUpstreams(settings);
  // A failure to load is reported by each request. Without this handler, Node would exit on it before the first one.
  upstreams.catch(() => {});
  const serves = (origin: string): boolean => settings.origins.some((pattern) => matchesOrigin(pattern, origin));

  async function route(request: Request, connection: Connection | undefined, trace: Trace): Promise<Response> {
    const { method, headers } = request;
    const { pathname, searchParams } = new URL(request.url);
    const wantsPolicy = pathname.endsWith('/policy');
    if (!wantsPolicy && !pathname.endsWith('/chat/completions')) {
      throw new ProxyError('bad_request', 'The routes are /chat/completions and /policy.', { status: 404 });
    }
    // Browsers leave the header off a same-origin GET.
    const origin = headers.get('origin') ?? (wantsPolicy ? searchParams.get('origin') : null);
    trace.origin = origin?.slice(0, 300);
    if (!origin || !serves(origin)) {
      throw new ProxyError('forbidden', "The request's origin is not among the proxy's origins.");
    }
    if (method === 'OPTIONS') return preflight(headers);
    const expected = wantsPolicy ? 'GET' : 'POST';
    if (method !== expected) throw new ProxyError('bad_request', `This route takes ${expected}.`, { status: 405 });

    // Any page can send these with the visitor's cookies and no preflight, so they must not reach `authorize` or a quota.
    if (!headers.has('origin') && ['cross-site', 'same-site'].includes(headers.get('sec-fetch-site') ?? '')) {
      throw new ProxyError('forbidden', 'A request from another origin must name it.');
    }
    if (!wantsPolicy && !/^application\/json\b/i.test(headers.get('content-type') ?? '')) {
      throw new ProxyError('bad_request', 'Send the request as application/json.', { status: 415 });
    }

    const { id, policies, settings: own } = await identify(request, origin, settings);
    trace.model = own.model;
    if (wantsPolicy) {
      const init = { headers: { [RUN_HEADER]: 'wanted' } };
      if (!policies.length) return new Response(null, { ...init, status: 204 });
      return Response.json(policyDocument(policies, origin), init);
    }
    const arrival = { headers, origin, remoteAddress: connection?.remoteAddress };
    const payer = id ? { visitor: `id:${id}` } : findPayer(arrival, settings, trace.warn);
    trace.visitor = payer.visitor;
    const quota = quotaOf(payer, counters, own.limits);
    const lease = leaseBody(payer.visitor, own.limits.bodyBytes);
    const keepAlive = (work: Promise<unknown>): void => connection?.waitUntil?.(work.catch(() => {}));
    const response = complete({ request, policies, quota, lease, trace, keepAlive }, own, upstreams);
    keepAlive(response);
    return response;
  }

  return async (request, connection) => {
    const trace = startTrace(request, settings);
    const response = await route(request, connection, trace).catch((cause: unknown) => {
      const error = ProxyError.from(cause);
      trace.end(error);
      return error.toResponse();
    });
    const { headers } = response;
    const origin = request.headers.get('origin');
    headers.set('vary', 'origin');
    if (!headers.has('cache-control')) headers.set('cache-control', 'no-store');
    if (origin && serves(origin)) {
      headers.set('access-control-allow-origin', origin);
      headers.set('access-control-allow-credentials', 'true');
      headers.set('access-control-expose-headers', `retry-after, ${RUN_HEADER}`);
    }
    return response;
  };
}

/** A listed origin may send any header, because sites add their own for `authorize` to read. */
function preflight(headers: Headers): Response {
  return new Response(null, {
    status: 204,
    headers: {
      'access-control-allow-methods': 'GET, POST',
      'access-control-allow-headers': headers.get('access-control-request-headers') ?? '',
      'access-control-max-age': '7200',
    },
  });
}
