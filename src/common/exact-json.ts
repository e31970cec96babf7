export const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`;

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
  // Random, so that no string in the text can pass for a marked number.
  const mark = `${Math.random()}:`;
  const marked = replaceJsonValues(text, (token) =>
    token[0] !== '"' && /.{16}|e/i.test(token) ? `"${mark}${token}"` : token,
  );
  if (marked === text) return value;
  return JSON.parse(marked, (_, part: unknown) =>
    typeof part === 'string' && part.startsWith(mark) ? readLongNumber(part.slice(mark.length)) : part,
  );
}
