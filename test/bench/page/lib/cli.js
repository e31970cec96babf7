import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

const { values } = parseArgs({ options: { pages: { type: 'string' }, adapters: { type: 'string' } } });

/** Filters by `--pages a,b` or `--adapters a,b`; keeps everything without the flag. */
export function chosen(flag, items) {
  return (
    values[flag]?.split(',').flatMap((id) => {
      const named = items.filter((item) => item.id === id || item.set === id);
      if (!named.length) throw new Error(`--${flag}: unknown "${id}"; use ${items.map((i) => i.id).join(', ')}`);
      return named;
    }) ?? items
  );
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
export const round = (number) => Math.round(number * 10) / 10;

export function save(name, content) {
  const folder = new URL('../out/', import.meta.url);
  mkdirSync(folder, { recursive: true });
  writeFileSync(new URL(name, folder), typeof content === 'string' ? content : JSON.stringify(content, null, 1));
}
