import type { Threads } from './api.ts';
import { Journal } from './journal/journal.ts';
import type { Parts } from './parts.ts';
import type { Session } from './user-scope.ts';
import type { Store } from './store.ts';

const MAX_SEARCH_HITS = 50;

export function createThreads(session: Session, store: Store, { loadTransfer }: Parts): Threads {
  const mustExist = async (id: string): Promise<void> => {
    if (!session.find(id) && !(await store.thread(id))) throw new RangeError(`There is no thread "${id}".`);
  };
  const afterDeleting = async (id?: string): Promise<void> => {
    await session.refresh(id);
    if (!id || id === session.current.journal.thread.id) await session.open();
  };
  return {
    list: async () =>
      (await store.threads()).map(({ id, title, createdAt, updatedAt }) => ({ id, title, createdAt, updatedAt })),
    async open(id) {
      await mustExist(id);
      await session.open(id);
    },
    create: () => session.open(),
    async rename(id, title) {
      await mustExist(id);
      const journal = session.find(id)?.journal ?? new Journal(store, id, () => {});
      await journal.refresh();
      await journal.update(() => ({ thread: { title: title.trim() } }));
    },
    search: (query) => store.search(query, MAX_SEARCH_HITS),
    async delete(id) {
      await session.find(id)?.stop();
      await store.delete(id);
      await afterDeleting(id);
    },
    async clear() {
      await session.stopAll();
      await store.clear();
      await afterDeleting();
    },
    export: async (id) => (await loadTransfer()).exportThreads(store, id),
    exportMarkdown: async (id) => (await loadTransfer()).exportMarkdown(store, id),
    import: async (data) => (await loadTransfer()).importThreads(store, data),
  };
}
