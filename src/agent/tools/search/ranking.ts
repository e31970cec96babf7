import { breather } from '../../../common/breather.ts';
import MiniSearch from 'minisearch';
import { stem, STOP_WORDS, SYNONYMS } from './vocabulary.ts';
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

/** A word, and then the groups of synonyms that it is in. */
type Concept = string[];

interface Catalogue {
  index: MiniSearch;
  /** For each tool, the concepts of its title or, without one, its name. */
  headings: Concept[][];
}

let latest: { key: string; catalogue: Promise<Catalogue> } | undefined;

/** The tools that match some words, best first. */
export async function rankTools(tools: readonly Tool[], query: string): Promise<Tool[]> {
  const { index, headings } = await catalogueOf(tools);
  const terms = new Set(toConcepts(query.slice(0, MAX_QUERY_LENGTH)).flat());
  const scores = new Map<number, number>();
  for (const term of terms) {
    // One term at a time, because MiniSearch multiplies by the number matched, which favours many vague words.
    const matches = index.search(term, { prefix: term.length > 4, fuzzy: term.length > 5 && 1 });
    for (const { id, score } of matches) scores.set(id, (scores.get(id) ?? 0) + score);
  }
  // Of "Delete a label" and "Delete a label from an issue", the one with nothing that was not asked for comes first.
  for (const [id, score] of scores) {
    const covered = headings[id]!.filter((concept) => concept.some((term) => terms.has(term))).length;
    scores.set(id, score * (1 + (covered / (headings[id]!.length || 1)) ** 2));
  }
  const named = tools.findIndex(({ name }) => name === query.trim());
  if (named >= 0) scores.set(named, Infinity);
  return [...scores].sort(([, a], [, b]) => b - a).map(([id]) => tools[id]!);
}

/** Keyed by text, because a source may give new objects for the same tools at every step. */
function catalogueOf(tools: readonly Tool[]): Promise<Catalogue> {
  const key = JSON.stringify(tools.map(({ name, title, description }) => [name, title, description]));
  if (latest?.key !== key) latest = { key, catalogue: buildCatalogue(tools) };
  return latest.catalogue;
}

/** An API can have a thousand operations, too many to index in one task. */
async function buildCatalogue(tools: readonly Tool[]): Promise<Catalogue> {
  const index = new MiniSearch({
    fields: ['heading', 'description'],
    tokenize: (text) => [...new Set(toConcepts(text).flat())],
    searchOptions: { tokenize: (term) => [term] },
  });
  const headings: Concept[][] = [];
  const breathe = breather();
  for (const [id, { name, title, description }] of tools.entries()) {
    index.add({ id, heading: `${name}, ${title ?? ''}`, description });
    headings.push(toConcepts(title ?? name));
    await breathe();
  }
  return { index, headings };
}

function toConcepts(text: string): Concept[] {
  const plain = text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_.'’]/g, ' ')
    // APIs call the visitor "the authenticated user".
    .replace(/\b(authenticated|current|signed.in|logged.in)[ -]user\b|\b(my|me|mine)\b/gi, 'own')
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize();
  const words = [...segmenter.segment(plain)].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
  const concepts: Concept[] = [];
  for (let at = 0; at < words.length; at++) {
    // "Roll back" and "to-do" are single words to the vocabulary.
    const pair = at + 1 < words.length && stem(words[at]! + words[at + 1]);
    const word = pair && groupsOf.has(pair) ? words[at]! + words[++at] : words[at]!;
    if (!STOP_WORDS.has(word)) concepts.push([stem(word), ...(groupsOf.get(stem(word)) ?? [])]);
  }
  return concepts;
}
