/** The HTTP status of each way in which the history server refuses or fails. */
export const STATUS = {
  bad_request: 400,
  unauthorized: 401,
  forbidden: 403,
  /** The request was meant for another account than the one that is signed in. */
  wrong_account: 409,
  /** An insert named a thread that exists. */
  taken: 409,
  too_large: 413,
  rate_limited: 429,
  misconfigured: 500,
  unavailable: 503,
  /** The account has reached its limit of bytes or threads. */
  full: 507,
} as const;

export type HistoryErrorCode = keyof typeof STATUS;

/** Why records on a server could not be read or written. Any other error from them counts as `unavailable`. */
export class HistoryError extends Error {
  override readonly name = 'HistoryError';
  readonly code: HistoryErrorCode;
  readonly retryAfterSeconds?: number;

  constructor(code: HistoryErrorCode, message: string, details: { cause?: unknown; retryAfterSeconds?: number } = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }
}
