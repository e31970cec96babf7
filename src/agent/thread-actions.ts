import type { Threads } from './api.ts';
import { Journal } from './journal/journal.ts';
import { loadExtras } from './load-extras.ts';
import type { OpenConversations } from './open-conversations.ts';
import type { Parts } from './parts.ts';
import type { Services } from './services.ts';

const MAX_SEARCH_HITS = 50;

/** `agent.threads`: what a visitor can do with whole threads. */
export function threadActions(
  { records, changed }: Services,
  conversations: OpenConversations,
  { loadTransfer }: Parts,
): Threads {
  const mustExist = async (id: string): Promise<void> => {
    if (!conversations.find(id) && !(await records.thread(id))) throw new RangeError(`There is no thread "${id}".`);
  };
  const afterDeleting = async (id?: string): Promise<void> => {
    changed(id);
    await conversations.refresh(id);
    if (!id || id === conversations.current.journal.thread.id) await conversations.open();
  };
  return {
    list: async () =>
      (await records.threads()).map(({ id, title, createdAt, updatedAt }) => ({ id, title, createdAt, updatedAt })),
    async open(id, entryId) {
      await mustExist(id);
      await conversations.open(id);
      const conversation = conversations.find(id);
      if (conversation && entryId !== undefined) await (await loadExtras()).reveal(conversation, entryId);
    },
    create: () => conversations.open(),
    async rename(id, title) {
      await mustExist(id);
      const journal = conversations.find(id)?.journal ?? new Journal(records, id, (written) => written && changed(id));
      await journal.refresh();
      await journal.update(() => ({ thread: { title: title.trim() } }));
    },
    search: (query) => records.search(query, MAX_SEARCH_HITS),
    async delete(id) {
      await conversations.find(id)?.stop();
      await records.delete(id);
      await afterDeleting(id);
    },
    async clear() {
      await conversations.stopAll();
      await records.clear();
      await afterDeleting();
    },
    export: async (id) => (await loadTransfer()).exportThreads(records, id),
    exportMarkdown: async (id) => (await loadTransfer()).exportMarkdown(records, id),
    async import(data) {
      const ids = await (await loadTransfer()).importThreads(records, data);
      changed();
      return ids;
    },
  };
}
