// What the thread list does to a stored thread.
import { Journal } from './journal/journal.ts';
import type { OpenConversations } from './open-conversations.ts';
import { reveal } from './revisions.ts';
import type { Services } from './services.ts';

export async function openThread(
  services: Services,
  conversations: OpenConversations,
  id: string,
  entryId?: number,
): Promise<void> {
  await mustExist(services, conversations, id);
  await conversations.open(id);
  const conversation = conversations.find(id);
  if (conversation && entryId !== undefined) await reveal(conversation, entryId);
}

export async function renameThread(
  services: Services,
  conversations: OpenConversations,
  id: string,
  title: string,
): Promise<void> {
  const { records, changed } = services;
  await mustExist(services, conversations, id);
  const journal = conversations.find(id)?.journal ?? new Journal(records, id, (written) => written && changed(id));
  await journal.refresh();
  await journal.update(() => ({ thread: { title: title.trim() } }));
}

export async function deleteThread(services: Services, conversations: OpenConversations, id: string): Promise<void> {
  await conversations.find(id)?.stop();
  await services.records.delete(id);
  await afterDeleting(services, conversations, id);
}

export async function clearThreads(services: Services, conversations: OpenConversations): Promise<void> {
  await conversations.stopAll();
  await services.records.clear();
  await afterDeleting(services, conversations);
}

async function mustExist({ records }: Services, conversations: OpenConversations, id: string): Promise<void> {
  if (!conversations.find(id) && !(await records.thread(id))) throw new RangeError(`There is no thread "${id}".`);
}

async function afterDeleting({ changed }: Services, conversations: OpenConversations, id?: string): Promise<void> {
  changed(id);
  await conversations.refresh(id);
  if (!id || id === conversations.current.journal.thread.id) await conversations.open();
}
