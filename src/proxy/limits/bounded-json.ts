import { ProxyError } from '../protocol/proxy-error.ts';
import type { Limits } from '../settings/proxy-options.ts';

export async function readText({ body, headers }: Request, limit: number): Promise<string> {
  const refuseOver = (bytes: number): void => {
    if (bytes > limit) throw new ProxyError('too_large', `The request is over the limit of ${limit} bytes.`);
  };
  refuseOver(Number(headers.get('content-length')));
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  // Cancelling would drop the connection before the refusal could be sent.
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    refuseOver((bytes += chunk.length));
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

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
      if (depth > limits.nesting) throw new ProxyError('too_large', `JSON may nest ${limits.nesting} deep at most.`);
      if (values > limits.values) throw new ProxyError('too_large', `JSON may hold ${limits.values} values at most.`);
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

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
