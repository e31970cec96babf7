import { textsOf, type AssistantMessage, type ChatRequest, type Message } from '../../protocol/chat-request.ts';
import type { Quirks } from '../../settings/providers.ts';
import type { Settings } from '../../settings/proxy-options.ts';
import { objectSchema } from '../../../dialects/portable-schema.ts';
import { isStamp } from '../shared/reasoning-state.ts';
import { repairHistory } from '../shared/repair-history.ts';

/** What Google documents for a call that Gemini did not make. */
const FOREIGN_SIGNATURE = { google: { thought_signature: 'skip_thought_signature_validator' } };

export function toChatBody(
  request: ChatRequest,
  quirks: Quirks,
  maker: string,
  { model, limits, parameters }: Settings,
): object {
  const history = repairHistory(request.messages, {
    callId: quirks.strictHistory ? /^[a-z\d]{9}$/i : /^.{1,40}$/,
    maker: quirks.refusesState ? undefined : maker,
    limits,
  });
  const tools = request.tools.map((tool) => ({
    ...tool,
    function: { ...tool.function, parameters: objectSchema(tool.function.parameters) },
  }));
  const modernCap = quirks.needsMaxCompletionTokens || /^(gpt-[5-9]|o\d)/.test(model);
  return {
    ...parameters,
    ...(quirks.needsReasoningOff && { reasoning_effort: 'none' }),
    model,
    messages: history.flatMap((message, index) => toMessages(message, history[index - 1], quirks)),
    tools: tools.length ? tools : undefined,
    tool_choice: request.tool_choice,
    [modernCap ? 'max_completion_tokens' : 'max_tokens']: limits.outputTokens,
    stream: true,
    stream_options: quirks.refusesUsageOption ? undefined : { include_usage: true },
  };
}

function toMessages(message: Message, previous: Message | undefined, quirks: Quirks): object[] {
  if (message.role === 'assistant') return [toAssistant(message, quirks)];
  if (message.role !== 'user') return [message];
  // Text-only servers may not take a list of parts.
  const isText = message.content.every((part) => part.type === 'text');
  const user = isText ? { ...message, content: textsOf(message).join('\n\n') } : message;
  return quirks.strictHistory && previous?.role === 'tool' ? [{ role: 'assistant', content: 'OK' }, user] : [user];
}

function toAssistant(message: AssistantMessage, quirks: Quirks): AssistantMessage {
  const details = message.reasoning_details?.filter((detail) => !isStamp(detail));
  return {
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
}
