import { readFileSync } from 'node:fs';
import { rankTools } from '../../../src/agent/tools/search/ranking.ts';

/** How many of a file's queries find a right operation among the first five, and the queries that do not. */
export async function scoreSearch(tools, file) {
  const lines = readFileSync(new URL(file, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => /^\w/.test(line));
  const missed = [];
  for (const [query, ids] of lines.map((line) => line.split(' | '))) {
    const right = ids.split(' ').map((id) => id.replace('/', '_').slice(0, 64));
    if (!right.some((name) => tools.some((tool) => tool.name === name))) console.log(`Not offered: ${ids}`);
    const found = (await rankTools(tools, query)).slice(0, 5).map(({ name }) => name);
    if (!found.some((name) => right.includes(name))) missed.push(`${query}: ${found.join(' ')}`);
  }
  return { found: lines.length - missed.length, of: lines.length, missed };
}
