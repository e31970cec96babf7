import type { ThreadExport } from '../../agent/api.ts';
import type { Entry, ThreadData } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import { EXPORT_VERSION } from './export-format.ts';

export { importThreads } from './import.ts';

/** Each read is unpacked in a task of its own. */
const ENTRIES_PER_READ = 1000;

/** Every thread, or the one named, with all of its branches. */
export async function exportThreads(records: Records, id?: string): Promise<ThreadExport> {
  const threads = await mapThreads(
    records,
    id,
    ({ thread: { title, createdAt, updatedAt, head, ratings }, entries }) => ({
      title,
      createdAt,
      updatedAt,
      head,
      ...(ratings && { ratings }),
      entries: entries.map(withoutOriginals),
    }),
  );
  return { format: 'agent-chat', version: EXPORT_VERSION, threads };
}

export async function exportMarkdown(records: Records, id?: string): Promise<string> {
  const { threadToMarkdown } = await import('./markdown-export.ts');
  return (await mapThreads(records, id, threadToMarkdown)).join('\n');
}

/** JSON cannot hold their bytes, and the model has the copy. */
function withoutOriginals(entry: Entry): Entry {
  if (entry.type !== 'user' || !entry.attachments) return entry;
  return { ...entry, attachments: entry.attachments.map(({ name, kind, data }) => ({ name, kind, data })) };
}

async function mapThreads<Result>(
  records: Records,
  id: string | undefined,
  convert: (data: ThreadData) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const thread of id === undefined ? await records.threads() : [await records.thread(id)]) {
    if (!thread) throw new Error(`There is no thread with the id "${id}".`);
    const reads = Array.from({ length: Math.ceil(thread.size / ENTRIES_PER_READ) }, (_, index) =>
      records.entries(thread.id, index * ENTRIES_PER_READ, Math.min(thread.size, (index + 1) * ENTRIES_PER_READ)),
    );
    const entries = (await Promise.all(reads)).flat();
    // Another tab may have deleted it meanwhile.
    if (entries.length === thread.size) results.push(convert({ thread, entries }));
    else if (await records.thread(thread.id)) throw new Error(`Part of the thread "${thread.title}" cannot be read.`);
  }
  return results;
}
