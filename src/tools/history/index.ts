import type { Threads } from '../../agent/api.ts';
import type { Entry, Thread } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import { clip } from '../../common/clip.ts';
import { ToolError, type Tool } from '../../agent/tools/tool.ts';
import { addDescendants } from '../../agent/journal/lineage.ts';
import { say } from '../wording/say.ts';

const MAX_HITS = 10;
const MAX_TITLE_LENGTH = 100;
const MAX_READ_LENGTH = 8000;
const MAX_READ_MESSAGES = 40;

interface ReadArguments {
  threadId: string;
  from?: number;
  offset?: number;
}

const THREAD_ID = { type: 'string', description: 'From history_search.' };

/** Lets the model look through, and delete, the current user's threads. */
export function historyTools(threads: Pick<Threads, 'delete'>, records: Records): Tool[] {
  async function find(id: string): Promise<Thread> {
    const thread = await records.thread(id);
    if (thread) return thread;
    throw new ToolError('invalid_arguments', 'There is no such conversation. Take a threadId from history_search.');
  }

  const search: Tool<{ query: string }> = {
    name: 'history_search',
    title: say('searchChats'),
    description:
      "Look up what was said in your earlier conversations with the visitor. Finds those that hold every word of the query, so give one to three keywords in the visitor's language. An empty query lists the latest.",
    capability: 'history.read',
    readOnly: true,
    inputSchema: { type: 'object', properties: { query: { type: 'string', maxLength: 200 } }, required: ['query'] },
    intent: ({ query }) => ({ summary: query.trim() ? say('searchChatsFor', query) : say('listChats') }),
    async execute({ query }) {
      const found = query.trim()
        ? (await records.search(query, MAX_HITS + 1)).map((hit) => ({
            ...describe({ ...hit, id: hit.threadId }),
            from: hit.entryId,
            snippet: hit.snippet,
          }))
        : (await records.threads()).slice(0, MAX_HITS + 1).map(describe);
      return { conversations: found.slice(0, MAX_HITS), hasMore: found.length > MAX_HITS };
    },
  };

  const read: Tool<ReadArguments> = {
    name: 'history_read',
    title: say('readAChat'),
    description:
      'Reads the messages of a conversation that history_search found. If the result has "next", pass its values to read on.',
    capability: 'history.read',
    readOnly: true,
    inputSchema: {
      type: 'object',
      properties: {
        threadId: THREAD_ID,
        from: { type: 'integer', minimum: 0, description: 'The message to start at. Default: the first.' },
        offset: { type: 'integer', minimum: 0, description: 'Characters of that message to skip.' },
      },
      required: ['threadId'],
    },
    intent: async ({ threadId }) => ({ summary: say('readChat', titleOf(await find(threadId))) }),
    async execute({ threadId, from, offset = 0 }) {
      const thread = await find(threadId);
      const entries = await records.entries(threadId, from ?? 0, thread.size);
      // Models pass 0 to mean the start, which an edit may have replaced.
      return { ...describe(thread), ...excerpt(branchOf(entries, thread.head, from || undefined), offset) };
    },
  };

  const remove: Tool<{ threadId: string }> = {
    name: 'history_delete',
    title: say('deleteAChat'),
    description: 'Deletes one conversation for good. Call only when the visitor asks for that.',
    capability: 'history.write',
    destructive: true,
    inputSchema: { type: 'object', properties: { threadId: THREAD_ID }, required: ['threadId'] },
    intent: async ({ threadId }) => ({ summary: say('deleteChat', titleOf(await find(threadId))) }),
    async execute({ threadId }) {
      await threads.delete((await find(threadId)).id);
      return 'Deleted.';
    },
    recover: async ({ threadId }) => ((await records.thread(threadId)) ? undefined : 'Deleted.'),
  };

  return [search, read, remove];
}

function titleOf({ title }: Pick<Thread, 'title'>): string {
  return clip(title, MAX_TITLE_LENGTH);
}

function describe(thread: Pick<Thread, 'id' | 'title' | 'updatedAt'>): object {
  return { threadId: thread.id, title: titleOf(thread), updated: new Date(thread.updatedAt).toISOString() };
}

/** The branch in use or, if a search found `through` on another, the newest branch that holds it. */
function branchOf(entries: Entry[], head: number | null, through?: number): Entry[] {
  const descendants = new Set([through ?? null]);
  addDescendants(descendants, entries);
  let next = descendants.has(head) ? head : [...descendants].at(-1);
  const branch: Entry[] = [];
  for (const entry of entries.toReversed()) {
    if (entry.id !== next) continue;
    branch.push(entry);
    next = entry.parent;
  }
  return branch.reverse();
}

function excerpt(branch: Entry[], firstOffset: number): object {
  const messages: { role: string; text: string }[] = [];
  let room = MAX_READ_LENGTH;
  let offset = firstOffset;
  for (const entry of branch) {
    const whole =
      entry.type === 'stop' ? entry.partialText : (entry.type === 'user' || entry.type === 'turn') && entry.text;
    if (!whole) continue;
    const text = messages.length < MAX_READ_MESSAGES ? clip(whole.slice(offset), room) : '';
    if (text) messages.push({ role: entry.type === 'user' ? 'user' : 'assistant', text });
    offset += text.length;
    if (offset < whole.length) return { messages, next: { from: entry.id, offset } };
    room -= text.length;
    offset = 0;
  }
  return { messages };
}
