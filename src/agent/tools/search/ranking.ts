import MiniSearch from 'minisearch';
import { STOP_WORDS, SYNONYMS } from './vocabulary.ts';
import type { Tool } from '../tool.ts';

/** A pasted document says what it is about early, and the rest would only cost time. */
const MAX_QUERY_LENGTH = 1000;

// Also finds the words of languages that put no spaces between them.
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Each group of synonyms is indexed as one more term, so that it weighs by how common the whole group is. */
const groupsOf = new Map<string, string[]>();
SYNONYMS.forEach((words, group) => {
  for (const term of words.map(stem)) groupsOf.set(term, [...(groupsOf.get(term) ?? []), `#${group}`]);
});

let latest: { key: string; index: MiniSearch } | undefined;

/** The tools that match some words, best first. */
export function rankTools(tools: readonly Tool[], query: string): Tool[] {
  const index = indexFor(tools);
  const scores = new Map<number, number>();
  for (const term of new Set(toTerms(query.slice(0, MAX_QUERY_LENGTH)))) {
    // One term at a time, because MiniSearch multiplies by the number matched, which favours many vague words.
    const matches = index.search(term, { prefix: term.length > 4, fuzzy: term.length > 5 && 1 });
    for (const { id, score } of matches) scores.set(id, (scores.get(id) ?? 0) + score);
  }
  const named = tools.findIndex(({ name }) => name === query.trim());
  if (named >= 0) scores.set(named, Infinity);
  return [...scores].sort(([, a], [, b]) => b - a).map(([id]) => tools[id]!);
}

/** Keyed by text, because a source may give new objects for the same tools at every step. */
function indexFor(tools: readonly Tool[]): MiniSearch {
  const documents = tools.map(({ name, title = '', description }, id) => ({
    id,
    text: `${name}, ${title}, ${description}`,
  }));
  const key = JSON.stringify(documents);
  if (latest?.key !== key) {
    const index = new MiniSearch({
      fields: ['text'],
      tokenize: toTerms,
      searchOptions: { tokenize: (term) => [term] },
    });
    index.addAll(documents);
    latest = { key, index };
  }
  return latest.index;
}

function toTerms(text: string): string[] {
  const plain = text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_.'’]/g, ' ')
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize();
  const words = [...segmenter.segment(plain)].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
  const terms: string[] = [];
  for (let at = 0; at < words.length; at++) {
    // "Roll back" and "to-do" are single words to the vocabulary.
    const pair = at + 1 < words.length && stem(words[at]! + words[at + 1]);
    const word = pair && groupsOf.has(pair) ? words[at]! + words[++at] : words[at]!;
    if (!STOP_WORDS.has(word)) terms.push(stem(word), ...(groupsOf.get(stem(word)) ?? []));
  }
  return terms;
}

/** Folds English inflections: "shipped", "shipping" and "ships" are all "ship". */
function stem(word: string): string {
  return word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^su])s$/, '')
    .replace(/(?<=...)(ing|ed|e)$/, '')
    .replace(/(?<=..)([^aeiou\d])\1$/, '$1');
}
