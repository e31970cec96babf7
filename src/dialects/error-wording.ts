const OVERFLOW =
  /context_length_exceeded|exceeds the context window|prompt is too long|input token count|maximum (prompt|context) length|reduce the length|context size|greater than the context length|exceeded model token limit/i;

/** Providers share no code for this, so their wording is all there is to go by. */
export function isContextOverflow(errorText: string): boolean {
  return OVERFLOW.test(errorText);
}

/** These come as 429s or 400s, but neither waiting nor another request cures them. */
export function isQuotaExhausted(errorText: string): boolean {
  return /insufficient_quota|spend_limit_|API usage limits|credit.balance/.test(errorText);
}
