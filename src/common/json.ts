import { randomId } from './random-id.ts';

export type JsonSchema = Record<string, unknown>;

/** The same for equal JSON values, in whatever order their keys are. */
export function fingerprint(json: unknown): string {
  return JSON.stringify(json, (_, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

export const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`;

/** True for every number that JavaScript might round, and for some that it does not. */
export function mayHoldLongNumber(text: string): boolean {
  return /[\d.]{16}|\d[eE][+-]?\d{3}/.test(text);
}

/** Rewrites each string and number of valid JSON text, keys aside, as it stands in the text. */
export function replaceJsonValues(text: string, replace: (token: string) => string): string {
  return text.replace(new RegExp(`${JSON_STRING}(\\s*:)?|${NUMBER}`, 'g'), (token, colon) =>
    colon ? token : replace(token),
  );
}

/** Whether a JSON number is still the same once JavaScript has read it. */
export function isExactNumber(token: string): boolean {
  const digitsOf = (number: string): string => /[1-9](.*[1-9])?/.exec(number.replace(/e.*|\./gi, ''))?.[0] ?? '';
  return Number.isFinite(Number(token)) && digitsOf(token) === digitsOf(String(Number(token)));
}

/** Like `JSON.parse`, but no number is changed. By default, one that would be becomes a string of its digits. */
export function parseExactJson(
  text: string,
  readLongNumber = (token: string): unknown => (isExactNumber(token) ? Number(token) : token),
): unknown {
  const value: unknown = JSON.parse(text);
  if (!mayHoldLongNumber(text)) return value;
  const mark = randomId();
  const marked = replaceJsonValues(text, (token) =>
    token[0] !== '"' && mayHoldLongNumber(token) ? `"${mark}${token}"` : token,
  );
  return JSON.parse(marked, (_, part: unknown) =>
    typeof part === 'string' && part.startsWith(mark) ? readLongNumber(part.slice(mark.length)) : part,
  );
}
