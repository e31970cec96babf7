import { isContextOverflow, isQuotaExhausted } from '../../../dialects/error-wording.ts';
import type { ModelErrorCode } from '../../../policy/wire.ts';
import { isObject } from '../../../common/is-object.ts';
import { ProxyError } from '../../protocol/proxy-error.ts';

const MESSAGES = {
  context_overflow: 'The conversation is too long for the model.',
  budget_exhausted: "The site's account with the model provider has run out.",
  misconfigured: "The model provider refused the proxy's key, model or address. The proxy's log has the cause.",
  rate_limited: 'The model provider is limiting requests.',
  too_large: 'The request is too large for the model provider.',
  bad_request: "The model provider refused the request. The proxy's log has the cause.",
  unavailable: 'The model provider is unavailable right now.',
} satisfies Partial<Record<ModelErrorCode, string>>;

/** Errors inside a stream have a name in place of a status. */
const STATUS_BY_NAME: [RegExp, number][] = [
  [/rate_limit/, 429],
  [/billing_error/, 402],
  [/not_found_error/, 404],
  [/request_too_large/, 413],
  [/authentication_error|permission_error/, 401],
  // The model wrote a bad call, and may not next time.
  [/tool_use_failed/, 500],
  [/invalid_|image_|_policy|unsupported_|data_residency/, 400],
];

/** The provider said no, or could not be reached. */
export class UpstreamError extends ProxyError {
  /** The provider's own words, which are never sent to the browser. */
  readonly complaint: string;

  constructor(body: unknown, status?: number, headers?: Headers, cause?: unknown) {
    const fields = innermost(body);
    const complaint = [fields.type, fields.code, fields.message ?? fields.detail, fields.details, rawOf(fields)]
      .flatMap((field) => (field == null ? [] : typeof field === 'string' ? field : JSON.stringify(field)))
      .join(': ')
      .slice(0, 4000);
    const code = classify(complaint, status ?? (typeof fields.code === 'number' ? fields.code : undefined));
    super(code, MESSAGES[code], {
      cause: new Error(`${status ?? 'Upstream'} ${complaint}`, { cause }),
      retryAfterSeconds: secondsUntil(headers?.get('retry-after')),
    });
    this.complaint = complaint;
  }
}

/** Recognises the errors of both vendors' SDKs by shape, so that neither has to be loaded. */
export function toUpstreamError(error: unknown): ProxyError | undefined {
  if (error instanceof ProxyError) return error;
  if (!(error instanceof Error && 'status' in error)) return undefined;
  const { error: body, status, headers } = error as { error?: unknown; status?: number; headers?: Headers };
  return new UpstreamError(body ?? error.message, status, headers, error.cause);
}

export function brokeOff(cause: unknown = 'The upstream closed the stream before the reply ended.'): ProxyError {
  // The parser's message would quote the reply.
  const safeCause = cause instanceof SyntaxError ? 'The upstream sent malformed JSON.' : cause;
  return new ProxyError('incomplete', "The model's reply broke off.", { cause: safeCause });
}

/** The reply ended for a reason that is not known to mean success. */
export function stoppedEarly(reason: string): ProxyError {
  // A reason is a code. Anything else in its place would be the provider's words, which are never passed on.
  const named = /^[\w: -]{1,80}$/.test(reason) ? reason : 'no known reason';
  return new ProxyError('incomplete', `The model stopped early: ${named}`);
}

function classify(complaint: string, stated: number | undefined): keyof typeof MESSAGES {
  const status = stated ?? STATUS_BY_NAME.find(([name]) => name.test(complaint))?.[1] ?? 500;
  if (status === 402 || isQuotaExhausted(complaint)) return 'budget_exhausted';
  // No wait makes room for a request that is larger than a whole minute's allowance.
  if (/Request too large/.test(complaint)) return 'too_large';
  if (status === 429) return 'rate_limited';
  if (isContextOverflow(complaint)) return 'context_overflow';
  // OpenRouter says the first with a 404, and llama.cpp the others with a 500.
  if (/image input|must alternate|schema conversion/.test(complaint)) return 'bad_request';
  // A 401 must not be passed on: the browser would take it to be about the visitor.
  if ([401, 403, 404, 405].includes(status) || /(valid|incorrect) API key|API key not valid/i.test(complaint))
    return 'misconfigured';
  if (status === 413) return 'too_large';
  return status === 400 || status === 422 ? 'bad_request' : 'unavailable';
}

/** Providers wrap an error in `error`, in a list, in both or in neither. */
function innermost(body: unknown): Record<string, unknown> {
  if (Array.isArray(body)) return innermost(body[0]);
  if (!isObject(body)) return { message: body };
  return body.error ? innermost(body.error) : body;
}

/** Where OpenRouter keeps the words of the provider behind it. */
function rawOf({ metadata }: Record<string, unknown>): unknown {
  return isObject(metadata) ? metadata.raw : undefined;
}

function secondsUntil(retryAfter: string | null | undefined): number | undefined {
  if (!retryAfter) return undefined;
  const seconds = Number(retryAfter) || (Date.parse(retryAfter) - Date.now()) / 1000;
  return seconds > 0 && seconds < Infinity ? seconds : undefined;
}
