import type { ModelErrorCode } from '../../policy/wire.ts';

const STATUS: Record<ModelErrorCode, number> = {
  bad_request: 400,
  context_overflow: 400,
  unauthorized: 401,
  forbidden: 403,
  too_large: 413,
  rate_limited: 429,
  budget_exhausted: 429,
  network: 502,
  incomplete: 502,
  stalled: 504,
  misconfigured: 502,
  unavailable: 503,
};

interface Details {
  /** For the operator's log alone. */
  cause?: unknown;
  status?: number;
  retryAfterSeconds?: number;
  /** The name in `limits` of the one that was passed. */
  limit?: string;
}

/** A failure whose code and message are fit for the browser. */
export class ProxyError extends Error {
  readonly code: ModelErrorCode;
  readonly status: number;
  readonly retryAfterSeconds?: number;
  readonly limit?: string;

  constructor(code: ModelErrorCode, message: string, { cause, status, retryAfterSeconds, limit }: Details = {}) {
    super(message, { cause });
    this.code = code;
    this.limit = limit;
    this.status = status ?? STATUS[code];
    this.retryAfterSeconds = retryAfterSeconds && Math.ceil(retryAfterSeconds);
  }

  static from(cause: unknown): ProxyError {
    if (cause instanceof ProxyError) return cause;
    return new ProxyError('unavailable', 'The assistant is unavailable right now.', { cause });
  }

  /** The wait is in the body too, because an error inside a stream has no headers. */
  toJSON(): { error: { code: ModelErrorCode; message: string; retry_after?: number } } {
    return { error: { code: this.code, message: this.message, retry_after: this.retryAfterSeconds } };
  }

  toResponse(): Response {
    const headers = new Headers();
    if (this.retryAfterSeconds) headers.set('retry-after', String(this.retryAfterSeconds));
    return Response.json(this, { status: this.status, headers });
  }
}
