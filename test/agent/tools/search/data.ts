import { readFileSync } from 'node:fs';

const rows = (file, separator) =>
  readFileSync(new URL(file, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split(separator));

export const catalogue = rows('catalogue.txt', ': ').map(([name, description]) => ({
  name,
  description,
  inputSchema: { type: 'object' },
  execute: () => `ran ${name}`,
}));

export const readQueries = (file) => rows(file, ' | ').map(([tool, search, request]) => ({ tool, search, request }));
