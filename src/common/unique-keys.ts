import { JSON_STRING } from './exact-json.ts';

/** Like `JSON.parse`, but throws for a key that one object has twice, where `JSON.parse` silently keeps the last. */
export function parseUniqueKeys(text: string): unknown {
  const value: unknown = JSON.parse(text);
  const openObjects: Set<string>[] = [];
  for (const [token, string, colon] of text.matchAll(new RegExp(`(${JSON_STRING})(\\s*:)?|[{}]`, 'g'))) {
    if (token === '{') openObjects.push(new Set());
    if (token === '}') openObjects.pop();
    if (!colon) continue;
    const [keys, key] = [openObjects.at(-1)!, JSON.parse(string!) as string];
    if (keys.has(key)) throw new SyntaxError(`The key ${string} is given twice. Merge the two.`);
    keys.add(key);
  }
  return value;
}
