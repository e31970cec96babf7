import { ERROR_CODES, ModelError, type ModelErrorCode } from '../agent/model.ts';

const MAX_MESSAGE_LENGTH = 500;

const CODE_FOR_STATUS: Record<number, ModelErrorCode> = {
  401: 'unauthorized',
  402: 'budget_exhausted',
  403: 'forbidden',
  404: 'misconfigured',
  405: 'misconfigured',
  408: 'unavailable',
  409: 'unavailable',
  413: 'too_large',
  429: 'rate_limited',
};

const TRANSIENT: readonly ModelErrorCode[] = ['network', 'incomplete', 'rate_limited', 'unavailable'];

/** One attempt's failure, and whether another is worth making. */
export class AttemptError extends ModelError {
  readonly transient: boolean;
  /** What the server said, unless it is our proxy, which has tried every workaround already. */
  complaint?: string;

  constructor(code: ModelErrorCode, message: string) {
    super(code, message);
    this.transient = TRANSIENT.includes(code);
  }
}

interface ErrorBody {
  error?: ErrorBody | string;
  code?: unknown;
  status_code?: unknown;
  /** In seconds. Our proxy sends it when it has begun to answer, and so can no longer set a header. */
  retry_after?: unknown;
  message?: unknown;
}

/** The failure that a response with an error status stands for. */
export async function refusal(response: Response): Promise<AttemptError> {
  const text = await response.text().catch(() => '');
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    // A gateway's own error page: the status says all there is to know.
  }
  // Gemini wraps its error in an array.
  const failure = describe([body].flat()[0], text, response.status);
  const retryAfter = response.headers.get('retry-after') ?? '';
  failure.retryAfterMs =
    Number(response.headers.get('retry-after-ms')) ||
    (Number.isNaN(Number(retryAfter)) ? Date.parse(retryAfter) - Date.now() : Number(retryAfter) * 1000) ||
    failure.retryAfterMs;
  return failure;
}

/** Reads an error payload. One that arrives within a stream has no status but what it states itself. */
export function describe(body: unknown, text: string, httpStatus?: number): AttemptError {
  const error = (body as ErrorBody | undefined)?.error ?? body ?? {};
  const { code, status_code, message, retry_after } = (
    typeof error === 'string' ? { message: error } : error
  ) as ErrorBody;
  const status = httpStatus ?? (Number(status_code ?? code) || (/invalid_request|_policy/.test(text) ? 400 : 500));
  const ownCode = ERROR_CODES.find((known) => known === code);
  const failure = new AttemptError(
    ownCode ?? CODE_FOR_STATUS[status] ?? (status >= 500 ? 'unavailable' : 'bad_request'),
    typeof message === 'string' ? message.slice(0, MAX_MESSAGE_LENGTH) : `The endpoint failed with status ${status}.`,
  );
  if (!ownCode) failure.complaint = text;
  failure.retryAfterMs = Number(retry_after) * 1000 || 0;
  return failure;
}
