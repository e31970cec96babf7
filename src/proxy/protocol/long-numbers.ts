import { isExactNumber, parseExactJson } from '../../common/exact-json.ts';
import { randomId } from '../../common/random-id.ts';

/** A JSON number that JavaScript would round, such as a 64-bit id. */
class LongNumber {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }
}

/** Parses so that `stringifyExactly` gives every number back unchanged. Node 20 has no `JSON.rawJSON`. */
export function parseExactly(text: string): unknown {
  return parseExactJson(text, (token) => (isExactNumber(token) ? Number(token) : new LongNumber(token)));
}

export function stringifyExactly(value: unknown): string {
  const mark = randomId();
  const text = JSON.stringify(value, (_, part: unknown) => (part instanceof LongNumber ? mark + part.digits : part));
  return text.replace(new RegExp(`"${mark}([^"]+)"`, 'g'), '$1');
}
