import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { breather } from '../../common/breather.ts';
import type { Entry, Fact, ThreadData } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import { clip } from '../../common/clip.ts';
import {
  entrySchema,
  EXPORT_VERSION,
  exportSchema,
  simpleMessageSchema,
  simpleThreadSchema,
  threadSchema,
} from './export-format.ts';
import { withoutKnown } from './known-threads.ts';
import { sealThread } from './seal.ts';

const MAX_TEXT_LENGTH = 250_000_000;
const MAX_THREADS = 20_000;
const MAX_ENTRIES = 500_000;
const TITLE_LENGTH = 60;

/** Given for each parse, since setting a locale would change the messages of the site's own schemas. */
const { localeError } = english();

/**
 * Adds the threads of an export or of `[{ title, messages }]`, given as data, JSON text or bytes, and resolves to their
 * new ids. It skips threads that are here already. If anything is wrong, it adds none and rejects with the cause.
 */
export async function importThreads(records: Records, data: unknown): Promise<string[]> {
  const value =
    data instanceof Uint8Array ? parseJson(await decode(data)) : typeof data === 'string' ? parseJson(data) : data;
  const isSimple = Array.isArray(value);
  const sources = isSimple ? value : threadsOfExport(value);
  if (sources.length > MAX_THREADS) refuse(`it has more than ${MAX_THREADS} threads`);
  const count = sources.reduce((sum, source) => sum + (source?.[isSimple ? 'messages' : 'entries']?.length || 0), 0);
  if (count > MAX_ENTRIES) refuse(`it has more than ${MAX_ENTRIES} entries`);

  const now = Date.now();
  const threads = await mapInTasks(sources, (source, index) => {
    const where = `thread ${index + 1}`;
    // A millisecond apart, so that the list keeps the file's order.
    return isSimple ? readSimpleThread(source, where, now - index) : readThread(source, where);
  });
  // Simple threads have no time of their own to be known by.
  const added = await withoutKnown(records, threads, ({ title, createdAt }) => (isSimple ? title : `${createdAt}`));
  await records.insert(added);
  return added.map(({ thread }) => thread.id);
}

function refuse(cause: string): never {
  throw new TypeError(`Nothing was imported: ${cause}.`);
}

async function decode(bytes: Uint8Array): Promise<string> {
  if (bytes.length > MAX_TEXT_LENGTH) refuse(`it is larger than ${MAX_TEXT_LENGTH} bytes`);
  const { decodeText } = await import('../../common/decode-text.ts');
  try {
    return decodeText(bytes);
  } catch {
    refuse('it is not text');
  }
}

function parseJson(text: string): unknown {
  if (text.length > MAX_TEXT_LENGTH) refuse(`it is longer than ${MAX_TEXT_LENGTH} characters`);
  try {
    // Trimming also drops a byte-order mark.
    return JSON.parse(text.trim());
  } catch (error) {
    refuse(`it is not JSON (${(error as Error).message})`);
  }
}

function check<Value>(schema: z.ZodMiniType<Value>, value: unknown, where: string): Value {
  const { data, error } = schema.safeParse(value, { error: localeError });
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  return refuse(`${[where, ...(path.length ? [path.join('.')] : [])].join(', ')}: ${message}`);
}

function threadsOfExport(value: unknown): unknown[] {
  const { version } = check(exportSchema, value, 'it is neither a list of { title, messages } nor an export');
  if (version > EXPORT_VERSION) refuse(`it is version ${version}, and this release reads up to ${EXPORT_VERSION}`);
  return check(z.object({ threads: z.array(z.unknown()) }), value, 'the export').threads;
}

async function readThread(source: unknown, where: string): Promise<ThreadData> {
  const thread = check(threadSchema, source, where);
  const entries = await mapInTasks(thread.entries, (entry, id) => check(entrySchema, entry, `${where}, entry ${id}`));
  return sealThread({ ...thread, entries }, (cause) => refuse(`${where}: ${cause}`));
}

async function readSimpleThread(source: unknown, where: string, at: number): Promise<ThreadData> {
  const { title, messages } = check(simpleThreadSchema, source, where);
  const entries = await mapInTasks(messages, (message, id) => {
    const { role, content: text } = check(simpleMessageSchema, message, `${where}, message ${id + 1}`);
    const fact = (role === 'user' ? { type: 'user', text } : { type: 'turn', text, calls: [] }) satisfies Fact;
    return { ...fact, id, parent: id ? id - 1 : null, at } as Entry<typeof fact>;
  });
  const opening = clip(entries[0]?.text.slice(0, 1000).replace(/\s+/g, ' ').trim() ?? '', TITLE_LENGTH);
  const head = entries.at(-1)?.id ?? null;
  return sealThread({ title: title?.trim() || opening, createdAt: at, updatedAt: at, head, entries }, refuse);
}

/** Like `map`, but lets the page breathe. */
async function mapInTasks<Item, Result>(
  items: Item[],
  convert: (item: Item, index: number) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const breathe = breather();
  for (const item of items) {
    results.push(await convert(item, results.length));
    await breathe();
  }
  return results;
}
