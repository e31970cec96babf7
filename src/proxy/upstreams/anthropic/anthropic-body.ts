import type {
  BetaContentBlockParam,
  BetaMessageParam,
  BetaTextBlockParam,
  BetaThinkingConfigParam,
  BetaTool,
  BetaToolChoice,
  MessageCreateParamsStreaming,
} from '@anthropic-ai/sdk/resources/beta/messages';
import * as z from 'zod';
import { callsOf, type ChatRequest, type Message, type Part } from '../../protocol/chat-request.ts';
import { parseExactly } from '../../protocol/long-numbers.ts';
import { ProxyError } from '../../protocol/proxy-error.ts';
import { bindsThinking, type Quirks } from '../../settings/providers.ts';
import type { Settings } from '../../settings/proxy-options.ts';
import { piecesOf } from '../shared/reasoning-state.ts';
import { repairHistory } from '../shared/repair-history.ts';

type Body = MessageCreateParamsStreaming;

const CACHE = { type: 'ephemeral' } as const;
const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp'] as const;
const FAILED_RESULT = /^\s*\{\s*"is_error"\s*:\s*true\b/;

const thinkingBlock = z.discriminatedUnion('type', [
  z.object({ type: z.literal('thinking'), thinking: z.string(), signature: z.string().min(1) }),
  z.object({ type: z.literal('redacted_thinking'), data: z.string() }),
]);

/** `temperature` is left out, because the API's current version refuses it. */
export function toAnthropicBody(request: ChatRequest, quirks: Quirks, identity: string, settings: Settings): Body {
  const { model, limits, parameters } = settings;
  const maker = quirks.refusesState ? undefined : identity;
  // One lifetime for both breakpoints, because a longer one may not follow a shorter one.
  const { cache_control = CACHE } = (parameters ?? {}) as Partial<Body>;
  const history = repairHistory(request.messages, { callId: /^[\w-]{1,64}$/, maker, limits });
  const system = toText(history.flatMap(({ role, content }) => (role === 'system' ? content : [])).join('\n\n'));
  return {
    // This breakpoint follows the conversation; the one on `system` is shared by every visitor's threads.
    cache_control,
    ...parameters,
    ...toThinking(settings, !!maker),
    model,
    system: system.length ? system.map((block) => ({ ...block, cache_control })) : undefined,
    messages: toMessages(history),
    ...toTools(request, history),
    max_tokens: quirks.outputCap,
    stream: true,
  };
}

function toThinking({ model, parameters = {} }: Settings, replaysState: boolean): Pick<Body, 'thinking' | 'betas'> {
  const { thinking, betas = [] } = parameters as Partial<Body>;
  // With `thinking.type: 'enabled'`, the API requires earlier thinking blocks. When none are replayed, turn it off.
  if (!bindsThinking(model)) return replaysState || thinking?.type !== 'enabled' ? {} : { thinking: undefined };
  // The other types take no further field.
  if (!['adaptive', 'enabled'].includes(thinking?.type ?? 'adaptive')) return {};
  return {
    betas: [...betas, 'thinking-binding-controls-2026-08-01'],
    // A thinking block is valid only after the exact prompt that produced it, which a new tool list or a summary
    // changes. `drop_block` has the API ignore such a block, where it would otherwise refuse the request.
    thinking: {
      type: 'adaptive',
      display: 'summarized',
      block_binding: { prefix_mismatch_behavior: 'drop_block' },
      ...thinking,
    } as BetaThinkingConfigParam,
  };
}

function toTools({ tools, tool_choice: choice }: ChatRequest, history: Message[]): Pick<Body, 'tools' | 'tool_choice'> {
  if (tools.length) {
    return {
      tools: tools.map(({ function: { parameters, ...tool } }) => ({
        ...tool,
        input_schema: parameters as BetaTool.InputSchema,
      })),
      tool_choice: choice && toChoice(choice),
    };
  }
  // Calls in the history need some tools to be declared, even when none is on offer any more.
  const names = [...new Set(history.flatMap(callsOf).map((call) => call.function.name))];
  if (!names.length) return {};
  return { tools: names.map((name) => ({ name, input_schema: { type: 'object' } })), tool_choice: { type: 'none' } };
}

function toChoice(choice: NonNullable<ChatRequest['tool_choice']>): BetaToolChoice {
  if (typeof choice === 'object') return { type: 'tool', name: choice.function.name };
  return { type: choice === 'required' ? 'any' : choice };
}

/** Neighbours with one role are joined, which puts all of a turn's results in one user message, ahead of any text. */
function toMessages(history: Message[]): BetaMessageParam[] {
  const messages: { role: 'user' | 'assistant'; content: BetaContentBlockParam[] }[] = [];
  for (const message of history) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    for (const block of toBlocks(message)) {
      if (messages.at(-1)?.role !== role) messages.push({ role, content: [] });
      messages.at(-1)!.content.push(block);
    }
  }
  return messages;
}

function toBlocks(message: Message): BetaContentBlockParam[] {
  switch (message.role) {
    case 'system':
      return [];
    case 'user':
      return message.content.flatMap(toUserBlocks);
    case 'tool': {
      const { tool_call_id: id, content } = message;
      return [{ type: 'tool_result', tool_use_id: id, content, is_error: FAILED_RESULT.test(content) || undefined }];
    }
    case 'assistant':
      return piecesOf(message, thinkingBlock).flatMap((piece): BetaContentBlockParam[] => {
        if (piece.kind === 'reasoning') return [piece.item];
        if (piece.kind === 'text') return toText(piece.text);
        const { id, function: call } = piece.call;
        return [{ type: 'tool_use', id, name: call.name, input: parseExactly(call.arguments) }];
      });
  }
}

/** Blank text blocks are refused. */
function toText(text: string): BetaTextBlockParam[] {
  return text.trim() ? [{ type: 'text', text }] : [];
}

function toUserBlocks(part: Part): BetaContentBlockParam[] {
  if (part.type === 'text') return toText(part.text);
  const [url, title] = part.type === 'file' ? [part.file.file_data, part.file.filename] : [part.image_url.url];
  const mediaType = url.slice('data:'.length, url.indexOf(';')).toLowerCase();
  const data = url.slice(url.indexOf(',') + 1);
  const imageType = IMAGE_TYPES.find((type) => type === mediaType);
  if (imageType) return [{ type: 'image', source: { type: 'base64', media_type: imageType, data } }];
  if (mediaType === 'application/pdf')
    return [{ type: 'document', title, source: { type: 'base64', media_type: mediaType, data } }];
  if (/^text\/|^application\/(json|xml)$/.test(mediaType)) {
    return [{ type: 'document', title, source: { type: 'text', media_type: 'text/plain', data: decodeText(data) } }];
  }
  throw new ProxyError('bad_request', 'This model reads JPEG, PNG, GIF and WebP images, PDFs and text files only.');
}

function decodeText(base64: string): string {
  try {
    const binary = atob(base64);
    return new TextDecoder().decode(new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index)));
  } catch {
    throw new ProxyError('bad_request', 'An attached file is not valid base64.');
  }
}
