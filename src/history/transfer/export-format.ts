import * as z from 'zod/mini';
import type { Entry, RunError } from '../../agent/journal/entries.ts';
import type { ErrorCode } from '../../agent/tools/tool.ts';

/** A change that older releases would misread needs a new version, and a fixture in test/history/fixtures. */
export const EXPORT_VERSION = 2;
const MAX_CALLS_PER_TURN = 1000;

const text = z.string();
const id = z.int().check(z.gte(0));
const time = z.number().check(z.gte(0), z.lte(8.64e15));
const jsonSchema = z.record(text, z.unknown());
const optionalText = z.optional(text);
const flag = z.optional(z.boolean());
/** Codes are only shown and told to the model, so one from a later release does no harm. */
const code = <Code extends string>(): z.ZodMiniType<Code> => z.custom<Code>((value) => typeof value === 'string');

const place = { id, parent: z.nullable(id), at: time };
const change = z.object({
  label: text,
  from: text,
  to: text,
  edit: z.optional(z.object({ path: z.array(z.union([text, z.number()])), schema: jsonSchema, value: z.unknown() })),
});
const ofCall = { ...place, callId: text };
const settings = {
  toolChoice: z.optional(z.union([z.enum(['auto', 'required', 'any', 'none']), z.object({ name: text })])),
  outputSchema: z.optional(jsonSchema),
  runId: z.optional(z.string().check(z.regex(/^[\da-f]{32}$/))),
};

const attachment = z.object({ name: text, kind: z.enum(['image', 'pdf', 'text']), data: text }).check(
  // Any other URL would be fetched when the thread is shown.
  z.refine(({ kind, data }) => kind === 'text' || data.startsWith('data:'), 'an image or PDF must be a data URL'),
);

const call = z.object({
  id: text,
  wireId: text,
  name: text,
  arguments: text,
  truncated: flag,
  readOnly: flag,
  extra: z.optional(z.unknown()),
});

/** Unknown fields are dropped. So is a result's `undo`, which would run a tool with data from the file. */
const anyEntry = z.discriminatedUnion('type', [
  z.object({
    ...place,
    ...settings,
    type: z.literal('user'),
    text,
    attachments: z.optional(z.array(attachment)),
    context: optionalText,
    queued: flag,
  }),
  z.object({ ...place, ...settings, type: z.literal('continue') }),
  z.object({
    ...place,
    type: z.literal('notice'),
    kind: z.enum(['context', 'app', 'page', 'effects', 'no-vision', 'reminder']),
    text,
  }),
  z.object({
    ...place,
    type: z.literal('turn'),
    text,
    reasoning: optionalText,
    calls: z.array(call).check(z.maxLength(MAX_CALLS_PER_TURN)),
    cutOff: z.optional(z.enum(['length', 'content_filter'])),
    usage: z.optional(z.object({ inputTokens: z.number(), outputTokens: z.number() })),
    reasoningState: z.optional(
      z.object({ reasoning_details: z.optional(z.array(z.unknown())), reasoning_content: optionalText }),
    ),
    author: optionalText,
  }),
  z.object({
    ...ofCall,
    type: z.literal('approval'),
    arguments: text,
    reason: z.enum(['policy', 'destructive', 'confirm', 'outcome_unknown', 'repeat']),
    summary: optionalText,
    target: optionalText,
    changes: z.optional(z.array(change)),
    routine: z.optional(z.boolean()),
    tool: z.object({ description: text, capabilities: z.array(text), parameters: jsonSchema }),
  }),
  z.object({
    ...ofCall,
    type: z.literal('decision'),
    approved: z.boolean(),
    forRun: z.optional(z.boolean()),
    arguments: optionalText,
    reason: optionalText,
  }),
  z.object({
    ...ofCall,
    type: z.literal('ask'),
    arguments: text,
    summary: optionalText,
    schema: jsonSchema,
    step: z.optional(z.object({ target: text, text })),
  }),
  z.object({ ...ofCall, type: z.literal('reply'), value: z.optional(z.unknown()) }),
  z.object({ ...ofCall, type: z.literal('start'), summary: optionalText }),
  z.object({
    ...ofCall,
    type: z.literal('result'),
    content: text,
    error: z.optional(code<ErrorCode>()),
    summary: optionalText,
    data: z.optional(z.unknown()),
    image: z.optional(text.check(z.startsWith('data:image/'))),
    durationMs: z.optional(z.number()),
  }),
  z.object({
    ...ofCall,
    type: z.literal('undo'),
    state: z.enum(['started', 'done', 'refused']),
    message: optionalText,
  }),
  z.object({
    ...place,
    type: z.literal('stop'),
    status: z.enum(['done', 'stopped', 'limit', 'error']),
    error: z.optional(z.object({ code: code<RunError['code']>(), message: text, retryAt: z.optional(time) })),
    partialText: optionalText,
  }),
  z.object({
    ...place,
    type: z.literal('summary'),
    text,
    keepFrom: id,
    trimBefore: id,
    resultLength: z.optional(id),
    leftOut: z.optional(z.array(z.object({ id: text, name: text }))),
  }),
]);

type Fields<Union> = Union extends { type: infer Type extends string } ? `${Type}.${keyof Union & string}` : never;
type Dropped = Exclude<Fields<Entry>, Fields<z.infer<typeof anyEntry>>>;

/** Stops compiling when an entry gains a field that an import would lose. */
export const entrySchema: z.ZodMiniType<[Dropped] extends ['result.undo'] ? Entry : never> = anyEntry;

export const exportSchema = z.object({
  format: z.literal('agent-chat'),
  version: z.int().check(z.gte(1)),
});

/** Entries and messages are checked one at a time, so that a long thread does not make a long task. */
export const threadSchema = z.object({
  title: text,
  createdAt: time,
  updatedAt: time,
  head: z.nullable(id),
  ratings: z.optional(z.record(text, z.enum(['up', 'down']))),
  entries: z.array(z.unknown()),
});

export const simpleThreadSchema = z.object({ title: z.nullish(text), messages: z.array(z.unknown()) });

export const simpleMessageSchema = z.object({
  role: z.pipe(text.check(z.trim(), z.toLowerCase()), z.enum(['user', 'assistant'])),
  content: text,
});
