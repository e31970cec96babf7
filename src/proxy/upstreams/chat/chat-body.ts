import { withoutNeedlessParts } from '../../../dialects/attachment-notes.ts';
import type { WireMessage, WireRequest } from '../../../dialects/wire-request.ts';
import type { AssistantMessage, ChatRequest, Message, Part } from '../../protocol/chat-request.ts';
import type { Quirks } from '../../settings/providers.ts';
import type { Settings } from '../../settings/proxy-options.ts';
import { isStamp } from '../shared/reasoning-state.ts';
import { repairHistory } from '../shared/repair-history.ts';

/** What Google documents for a call that Gemini did not make. */
const FOREIGN_SIGNATURE = { google: { thought_signature: 'skip_thought_signature_validator' } };

/** The whole request but for its output cap. */
export function toChatBody(
  { messages, tools, tool_choice, temperature }: ChatRequest,
  quirks: Quirks,
  maker: string,
  { model, limits, parameters }: Settings,
): WireRequest & Record<string, unknown> {
  const history = repairHistory(messages, {
    callId: quirks.strictHistory ? /^[a-z\d]{9}$/i : /^.{1,40}$/,
    maker: quirks.refusesState ? undefined : maker,
    limits,
  });
  return {
    temperature,
    ...parameters,
    ...(quirks.needsReasoningOff && { reasoning_effort: 'none' }),
    model,
    messages: history.flatMap((message, index) => toMessages(message, history[index - 1], quirks)) as WireMessage[],
    tools: tools.length ? tools : undefined,
    tool_choice,
    stream: true,
    stream_options: quirks.refusesUsageOption ? undefined : { include_usage: true },
  };
}

function toMessages(message: Message, previous: Message | undefined, quirks: Quirks): object[] {
  if (message.role === 'assistant') return [toAssistant(message, quirks)];
  if (message.role !== 'user') return [message];
  const { content } = withoutNeedlessParts(message);
  const user = {
    role: 'user',
    content: Array.isArray(content) ? content.map((part) => toPart(part, quirks)) : content,
  };
  if (!quirks.strictHistory || previous?.role !== 'tool') return [user];
  return [toAssistant({ role: 'assistant', content: 'OK' }, quirks), user];
}

function toPart(part: Part, { filePart }: Quirks): object {
  if (part.type !== 'file' || !filePart) return part;
  const url = part.file.file_data;
  return { type: filePart, [filePart]: filePart === 'image_url' ? { url } : url };
}

function toAssistant(message: AssistantMessage, quirks: Quirks): object {
  const details = message.reasoning_details?.filter((detail) => !isStamp(detail));
  const turn = {
    ...message,
    reasoning_details: details?.length ? details : undefined,
    // Kimi takes an empty string for a missing one.
    reasoning_content: message.reasoning_content || (quirks.needsReasoningContent ? ' ' : undefined),
    tool_calls: message.tool_calls?.map((call, index) =>
      quirks.needsThoughtSignature && !index && !call.extra_content
        ? { ...call, extra_content: FOREIGN_SIGNATURE }
        : call,
    ),
  };
  if (!quirks.thinksInContent || !turn.reasoning_content) return turn;
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: turn.reasoning_content }], closed: true };
  const text = message.content ? [{ type: 'text', text: message.content }] : [];
  return { ...turn, reasoning_content: undefined, content: [thinking, ...text] };
}
