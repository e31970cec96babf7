import * as z from 'zod';
import { isObject } from '../../common/is-object.ts';

/** Stops at the first bad item, so that a long list of them is as cheap to refuse as a short one. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.array(z.unknown()).transform((values, context) => {
    const items: z.output<Item>[] = [];
    for (const [index, value] of values.entries()) {
      const { data, error } = item.safeParse(value);
      if (error) {
        const { message, path } = error.issues[0]!;
        context.issues.push({ code: 'custom', message, path: [index, ...path], input: value });
        break;
      }
      items.push(data);
    }
    return items;
  });
}

export const toolName = z.string().regex(/^[\w-]{1,64}$/, 'Expected 1 to 64 letters, digits, "_" or "-"');

// A link would have the upstream fetch whatever a visitor names, from inside the operator's network if it is local.
const dataUrl = z.string().regex(/^data:[^,]{0,200};base64,/, 'Expected a base64 data: URL');
const object = z.custom<Record<string, unknown>>(isObject, 'Expected an object');

const part = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image_url'), image_url: z.object({ url: dataUrl }) }),
  z.object({ type: z.literal('file'), file: z.object({ filename: z.string(), file_data: dataUrl }) }),
]);

const call = z.object({
  id: z.string(),
  type: z.literal('function').default('function'),
  function: z.object({ name: z.string(), arguments: z.string() }),
  extra_content: z.unknown().optional(),
});

const message = z.discriminatedUnion('role', [
  z.object({ role: z.literal('system'), content: z.string() }),
  z.object({
    role: z.literal('user'),
    content: z.preprocess((text) => (typeof text === 'string' ? [{ type: 'text', text }] : text), listOf(part)),
  }),
  z.object({
    role: z.literal('assistant'),
    content: z.string().nullish(),
    tool_calls: listOf(call).optional(),
    reasoning_details: listOf(object).optional(),
    reasoning_content: z.string().optional(),
  }),
  z.object({ role: z.literal('tool'), tool_call_id: z.string(), content: z.string() }),
]);

const tool = z.object({
  type: z.literal('function'),
  function: z.object({ name: toolName, description: z.string().optional(), parameters: object.default({}) }),
});

const namedChoice = z.object({ type: z.literal('function'), function: z.object({ name: toolName }) });

/** Every field that a page can influence. The rest are dropped. */
export const chatRequest = z.object({
  messages: listOf(message).refine((messages) => messages.length, 'Expected at least one message'),
  tools: listOf(tool).default([]),
  tool_choice: z.union([z.enum(['auto', 'required', 'none']), namedChoice]).optional(),
  temperature: z.number().min(0).max(2).nullish(),
  stream: z.literal(true, 'Replies are always streamed').optional(),
});

export type ChatRequest = Omit<z.output<typeof chatRequest>, 'stream'>;
export type Message = z.output<typeof message>;
export type AssistantMessage = Extract<Message, { role: 'assistant' }>;
export type Part = z.output<typeof part>;
export type Call = z.output<typeof call>;
export type Tool = z.output<typeof tool>;

export function isNamed(name: string): (tool: Tool) => boolean {
  return (tool) => tool.function.name === name;
}

export function demandsCall({ tool_choice: choice }: ChatRequest): boolean {
  return choice === 'required' || typeof choice === 'object';
}

/** Whether the request offers a tool for the call that it demands, if it demands one. */
export function canMeetChoice({ tools, tool_choice: choice }: ChatRequest): boolean {
  if (typeof choice === 'object') return tools.some(isNamed(choice.function.name));
  return choice !== 'required' || tools.length > 0;
}

export function callsOf(message: Message): Call[] {
  return (message.role === 'assistant' && message.tool_calls) || [];
}

/** What people and models wrote, without attachments or reasoning state. */
export function textsOf(message: Message): string[] {
  if (message.role === 'user') return message.content.flatMap((part) => (part.type === 'text' ? [part.text] : []));
  return [message.content ?? '', ...callsOf(message).map((call) => call.function.arguments)];
}
