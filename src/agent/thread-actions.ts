import type { Threads } from './api.ts';
import { loadExtras } from './load-extras.ts';
import type { OpenConversations } from './open-conversations.ts';
import type { Parts } from './parts.ts';
import type { Services } from './services.ts';

const MAX_SEARCH_HITS = 50;

/** `agent.threads`: what a visitor can do with whole threads. */
export function threadActions(services: Services, conversations: OpenConversations, { loadTransfer }: Parts): Threads {
  const { records, changed } = services;
  return {
    list: async () =>
      (await records.threads()).map(({ id, title, createdAt, updatedAt }) => ({ id, title, createdAt, updatedAt })),
    open: async (id, entryId) => (await loadExtras()).openThread(services, conversations, id, entryId),
    create: () => conversations.open(),
    rename: async (id, title) => (await loadExtras()).renameThread(services, conversations, id, title),
    search: (query) => records.search(query, MAX_SEARCH_HITS),
    delete: async (id) => (await loadExtras()).deleteThread(services, conversations, id),
    clear: async () => (await loadExtras()).clearThreads(services, conversations),
    export: async (id) => (await loadTransfer()).exportThreads(records, id),
    exportMarkdown: async (id) => (await loadTransfer()).exportMarkdown(records, id),
    async import(data) {
      const ids = await (await loadTransfer()).importThreads(records, data);
      changed();
      return ids;
    },
  };
}
