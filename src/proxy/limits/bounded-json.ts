import { ProxyError } from '../protocol/proxy-error.ts';
import type { Limits } from './limits.ts';

/**
 * Gives a parser whose texts share one allowance of values. It measures before it parses, because a few megabytes of
 * brackets cost `JSON.parse` seconds. Malformed JSON gives `undefined`.
 */
export function boundedParser(limits: Pick<Limits, 'nesting' | 'values'>): (text: string) => unknown {
  let values = 0;
  return (text) => {
    let depth = 0;
    let stringsInValue = 0;
    const marks = /["[\]{},]/g;
    for (let mark; (mark = marks.exec(text)?.[0]);) {
      if (mark === '"') {
        marks.lastIndex = endOfString(text, marks.lastIndex);
        stringsInValue++;
      } else if (mark === ']' || mark === '}') {
        depth--;
      } else {
        if (mark !== ',') depth++;
        values++;
        stringsInValue = 0;
      }
      if (depth < 0 || stringsInValue > 2) return undefined;
      if (depth > limits.nesting)
        throw new ProxyError('too_large', `JSON may nest ${limits.nesting} deep at most.`, { limit: 'nesting' });
      if (values > limits.values)
        throw new ProxyError('too_large', `JSON may hold ${limits.values} values at most.`, { limit: 'values' });
    }
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  };
}

function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}
