import { z } from 'zod';
import { jsonSchema, type JsonSchema } from './schema.ts';

const textPart = z.object({
  type: z.literal('text', 'This model reads only text'),
  text: z.string(),
});

const content = z
  .union([z.string(), z.array(textPart)], 'Expected text, or a list of text parts')
  .nullish()
  .transform((value) => (Array.isArray(value) ? value.map(({ text }) => text).join('\n') : (value ?? '')));

const toolCall = z.object({
  id: z.string(),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

const message = z.discriminatedUnion('role', [
  z.object({ role: z.enum(['system', 'developer']), content }),
  z.object({ role: z.literal('user'), content }),
  z.object({ role: z.literal('assistant'), content, tool_calls: z.array(toolCall).nullish() }),
  z.object({ role: z.literal('tool'), content, tool_call_id: z.string() }),
]);

const tool = z.object({
  name: z.string().regex(/^[\w.-]+$/),
  description: z.string().optional(),
  // Checked, but kept as it came, since the model reads its keys in order.
  parameters: z
    .custom<JsonSchema>((schema) => jsonSchema.safeParse(schema).success, 'Expected a JSON Schema')
    .default({ type: 'object', properties: {} }),
});

const toolChoice = z.union([
  z.enum(['auto', 'required', 'none']),
  z.object({ function: z.object({ name: z.string() }) }),
]);

const responseFormat = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['text', 'json_object']) }),
  z.object({ type: z.literal('json_schema'), json_schema: z.object({ schema: jsonSchema }) }),
]);

/** The part of a Chat Completions request that the server acts on. It ignores other fields. */
export const requestSchema = z
  .object({
    messages: z.array(message).min(1),
    tools: z
      .array(z.object({ function: tool }))
      .nullish()
      .transform((tools) => tools?.map((item) => item.function) ?? []),
    tool_choice: toolChoice.nullish(),
    parallel_tool_calls: z.boolean().nullish(),
    response_format: responseFormat.nullish(),
    max_tokens: z.int().positive().nullish(),
    max_completion_tokens: z.int().positive().nullish(),
    temperature: z.number().min(0).max(2).nullish(),
    stream: z.boolean().nullish(),
    stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  })
  .refine(
    ({ tools, tool_choice: choice }) =>
      choice && typeof choice === 'object'
        ? tools.some(({ name }) => name === choice.function.name)
        : choice !== 'required' || tools.length > 0,
    { path: ['tool_choice'], message: 'It asks for a tool that is not in "tools"' },
  );

export type ChatRequest = z.output<typeof requestSchema>;
export type Message = z.output<typeof message>;
export type Tool = z.output<typeof tool>;
