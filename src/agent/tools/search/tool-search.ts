import { SEARCH_TOOL } from '../../../policy/capabilities.ts';
import type { Entry } from '../../journal/entries.ts';
import { readRun, readSteps, type CallRecord } from '../../journal/run.ts';
import { clip } from '../../../common/clip.ts';
import { rankTools } from './ranking.ts';
import type { Tool } from '../tool.ts';

/** With `tool_search` and `final_answer`, a request then carries 20. */
const MAX_CHOSEN = 18;
const MAX_FOUND = 5;
const MAX_NAMED = 25;
const MAX_MESSAGES = 20;
const MAX_SUMMARY_LENGTH = 200;

interface Found {
  loaded: { name: string; description: string }[];
  /** Names are cheap, and show the model the catalogue's own words when its guess was only near. */
  otherMatches: string[];
}

/**
 * Chooses which of many tools a request offers. The choice follows from the path alone, so it survives a reload, and
 * it changes only with a new message or a search, so the steps between them share a prompt cache.
 */
export async function narrowTools(
  allowed: readonly Tool[],
  path: readonly Entry[],
): Promise<{ offered: Tool[]; search: Tool }> {
  const names = new Set(allowed.map(({ name }) => name));
  const chosen = new Set<string>();
  for await (const name of byPriority(allowed, path)) {
    if (names.has(name) && chosen.add(name).size === MAX_CHOSEN) break;
  }
  const search = searchTool(allowed);
  return { offered: [search, ...allowed.filter(({ name }) => chosen.has(name))], search };
}

async function* byPriority(allowed: readonly Tool[], path: readonly Entry[]): AsyncGenerator<string> {
  const forced = readRun(path)?.settings.toolChoice;
  if (typeof forced === 'object') yield forced.name;
  const calls = readSteps(path)
    .flatMap((step) => step.calls)
    .reverse();
  // Ahead of the pinned ones, or a site that pins many would leave a search no room for what it finds.
  const lastSearch = calls.find(({ call }) => call.name === SEARCH_TOOL);
  if (lastSearch) yield* loadedBy(lastSearch);
  for (const { name, pinned } of allowed) if (pinned) yield name;
  for (const record of calls) yield* record.call.name === SEARCH_TOOL ? loadedBy(record) : [record.call.name];
  const messages = path.filter((entry) => entry.type === 'user').slice(-MAX_MESSAGES);
  for (const { text } of messages.reverse()) {
    for (const { name } of (await rankTools(allowed, text)).slice(0, MAX_FOUND * 2)) yield name;
  }
}

function loadedBy({ result }: CallRecord): string[] {
  try {
    return (JSON.parse(result!.content) as Found).loaded.map(({ name }) => name);
  } catch {
    // The search failed, found nothing or has not ended.
    return [];
  }
}

function searchTool(allowed: readonly Tool[]): Tool<{ query: string }> {
  return {
    name: SEARCH_TOOL,
    description:
      'There are many more tools than those listed. When none fits, call this to find and load others, before ' +
      'saying that something cannot be done.',
    inputSchema: {
      type: 'object',
      properties: {
        query: {
          type: 'string',
          description: 'The action and its object, with synonyms for both, or the name of a tool.',
        },
      },
      required: ['query'],
    },
    readOnly: true,
    async execute({ query }): Promise<Found | string> {
      const matches = await rankTools(allowed, query);
      if (!matches.length) return 'No tool matches. Try other words, in the language of the tools you have.';
      return {
        loaded: matches
          .slice(0, MAX_FOUND)
          .map(({ name, description }) => ({ name, description: clip(description, MAX_SUMMARY_LENGTH) })),
        otherMatches: matches.slice(MAX_FOUND, MAX_NAMED).map(({ name }) => name),
      };
    },
  };
}
