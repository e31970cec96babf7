import type {
  ResponseCreateParamsStreaming,
  ResponseInputContent,
  ResponseInputItem,
  ResponseOutputMessage,
} from 'openai/resources/responses/responses';
import * as z from 'zod';
import type { ChatRequest, Message, Part } from '../../protocol/chat-request.ts';
import type { Quirks } from '../../settings/providers.ts';
import type { Settings } from '../../settings/proxy-options.ts';
import { piecesOf, type Piece } from '../shared/reasoning-state.ts';
import { repairHistory } from '../shared/repair-history.ts';

const reasoningItem = z.object({
  type: z.literal('reasoning'),
  id: z.string(),
  summary: z.array(z.object({ type: z.literal('summary_text'), text: z.string() })).default([]),
  content: z.array(z.object({ type: z.literal('reasoning_text'), text: z.string() })).optional(),
  encrypted_content: z.string().nullish(),
});

export function toResponsesBody(
  { messages, tools, tool_choice: choice, temperature }: ChatRequest,
  quirks: Quirks,
  identity: string,
  { model, limits, parameters }: Settings,
): ResponseCreateParamsStreaming {
  const maker = quirks.refusesState ? undefined : identity;
  const { include = [] } = (parameters ?? {}) as Partial<ResponseCreateParamsStreaming>;
  return {
    temperature,
    ...parameters,
    ...(quirks.needsReasoningIncluded &&
      maker && { include: [...new Set(include).add('reasoning.encrypted_content')] }),
    model,
    input: repairHistory(messages, { callId: /^[\w-]{1,64}$/, maker, limits }).flatMap(toItems),
    // `strict` is on by default, and makes the model fill in every optional argument.
    tools: tools.map(({ function: tool }) => ({
      type: 'function',
      ...tool,
      strict: false,
    })),
    tool_choice: typeof choice === 'object' ? { type: 'function', name: choice.function.name } : choice,
    max_output_tokens: quirks.outputCap,
    store: false,
    stream: true,
  };
}

function toItems(message: Message): ResponseInputItem[] {
  switch (message.role) {
    case 'system':
      return [message];
    case 'user':
      return [{ role: 'user', content: message.content.map(toContent) }];
    case 'tool':
      return [{ type: 'function_call_output', call_id: message.tool_call_id, output: message.content }];
    case 'assistant':
      return piecesOf(message, reasoningItem).flatMap(toOutputItems);
  }
}

function toOutputItems(piece: Piece<z.output<typeof reasoningItem>>): ResponseInputItem[] {
  if (piece.kind === 'reasoning') return [piece.item];
  if (piece.kind === 'call')
    return [{ type: 'function_call', id: piece.id, call_id: piece.call.id, ...piece.call.function }];
  const { id, text } = piece;
  if (!id) return text ? [{ role: 'assistant', content: text }] : [];
  const phase = piece.phase as ResponseOutputMessage['phase'];
  return [
    {
      type: 'message',
      role: 'assistant',
      id,
      phase,
      status: 'completed',
      content: [{ type: 'output_text', text, annotations: [] }],
    },
  ];
}

function toContent(part: Part): ResponseInputContent {
  if (part.type === 'text') return { type: 'input_text', text: part.text };
  if (part.type === 'file') return { type: 'input_file', ...part.file };
  return { type: 'input_image', image_url: part.image_url.url, detail: 'auto' };
}
