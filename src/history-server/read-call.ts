import * as z from 'zod';
import type { Records } from '../agent/journal/records.ts';
import { messageOf } from '../common/error-message.ts';
import { HistoryError } from '../history/remote/history-error.ts';
import { MAX_QUERY_LENGTH } from '../history/search/search.ts';
import type { BodyLease } from '../proxy/limits/body-pool.ts';
import { boundedParser } from '../proxy/limits/bounded-json.ts';

const JSON_BOUNDS = { nesting: 256, values: 2_000_000 };
const MAX_HITS = 200;

/** Text that PostgreSQL stores as it is given, so that no two names become one. */
export const nameSchema = z
  .string()
  .min(1)
  .max(256)
  .refine((text) => text.isWellFormed() && !text.includes('\0'), 'Expected no NUL and no half of a surrogate pair');

const count = z.int32().nonnegative();

// Only what the server reads is checked. The rest is the visitor's own, and goes back to nobody else.
const thread = z.looseObject({
  id: nameSchema,
  title: z.string(),
  updatedAt: z.number(),
  revision: z.int32().positive(),
  size: count,
});
const entry = z
  .looseObject({
    id: count,
    type: z.string(),
    text: z.string().optional(),
    partialText: z.string().optional(),
    attachments: z.array(z.looseObject({ name: z.string() })).optional(),
  })
  .refine(({ type, text }) => type !== 'turn' || text !== undefined, 'Expected a turn to have a text');
const entries = z.array(entry);

const OUT_OF_ORDER = "Expected the entries' ids to count up to the thread's size";
const endsAt = (size: number, added: { id: number }[]): boolean =>
  added.every(({ id }, index) => id === size - added.length + index);
const wholeThread = z
  .object({ thread, entries })
  .refine((data) => endsAt(data.thread.size, data.entries), OUT_OF_ORDER);

const ARGUMENTS = {
  account: z.tuple([]),
  eraseAccount: z.tuple([]),
  threads: z.tuple([]),
  thread: z.tuple([nameSchema]),
  entries: z.tuple([nameSchema, z.int(), z.int()]),
  write: z.tuple([thread, entries]).refine(([{ size }, added]) => endsAt(size, added), OUT_OF_ORDER),
  insert: z.tuple([z.array(wholeThread)]),
  delete: z.tuple([nameSchema]),
  clear: z.tuple([]),
  search: z.tuple([z.string().max(MAX_QUERY_LENGTH), count.max(MAX_HITS)]),
  grants: z.tuple([]),
  setGrant: z.tuple([nameSchema, z.boolean()]),
} satisfies Record<keyof Records | 'account' | 'eraseAccount', z.ZodType>;

const envelope = z.object({
  method: z.enum(Object.keys(ARGUMENTS) as (keyof typeof ARGUMENTS)[]),
  args: z.array(z.unknown()),
  /** The account that the caller means. It grants nothing: a call for any but the visitor's own is refused. */
  account: z.string().optional(),
});

export type Call = z.output<typeof envelope>;

/** Reads which method of the records a request calls, and checks its arguments. */
export async function readCall(request: Request, bodyBytes: number, lease: BodyLease): Promise<Call> {
  const call = check(envelope, parse(await readText(request, bodyBytes, lease)), 'The request');
  check(ARGUMENTS[call.method], call.args, `The arguments of ${call.method}`);
  return call;
}

function check<Schema extends z.ZodType>(schema: Schema, value: unknown, subject: string): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  throw new HistoryError(
    'bad_request',
    `${subject}${path.length ? `, at ${z.core.toDotPath(path)}` : ''}: ${message}.`,
  );
}

function parse(text: string): unknown {
  let body: unknown;
  try {
    body = boundedParser(JSON_BOUNDS)(text);
  } catch (cause) {
    throw new HistoryError('too_large', messageOf(cause));
  }
  if (body === undefined) throw new HistoryError('bad_request', 'The request is not valid JSON.');
  return body;
}

async function readText(request: Request, limit: number, lease: BodyLease): Promise<string> {
  let total = 0;
  function hold(bytes: number): void {
    total += bytes;
    if (total > limit) throw new HistoryError('too_large', `A request to the history holds ${limit} bytes at most.`);
    const refusal = lease.grow(bytes);
    if (refusal) throw new HistoryError('rate_limited', refusal.message, refusal);
  }
  const declared = Number(request.headers.get('content-length'));
  // HTTP holds a body to its declared length, and servers read a whole one much faster than a stream.
  if (declared > 0) {
    hold(declared);
    return request.text();
  }
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  for (let chunk; (chunk = (await reader?.read())?.value); chunks.push(chunk)) hold(chunk.length);
  return Buffer.concat(chunks).toString();
}
