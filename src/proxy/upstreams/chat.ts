import { _iterSSEMessages } from 'openai/core/streaming';
import type { CompletionUsage } from 'openai/resources/completions';
import type { Settings } from '../options.ts';
import type { Quirks } from '../providers.ts';
import type { AssistantMessage, ChatRequest, Message } from '../request.ts';
import { brokeOff, UpstreamError } from './failure.ts';
import { repairHistory } from './history.ts';
import { openaiClient } from './openai-client.ts';
import { isStamp, makerOf, stamp } from './state.ts';
import { objectSchema } from './tool-schema.ts';
import { ACCEPTED, type Chunk, type Delta, type Upstream, type Usage } from './upstream.ts';

/** What Google documents for a call that Gemini did not make. */
const FOREIGN_SIGNATURE = { google: { thought_signature: 'skip_thought_signature_validator' } };

interface Payload {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null; error?: unknown }[];
  usage?: Partial<CompletionUsage> | null;
  error?: unknown;
}

/** Deltas pass as they come: the browser's client is what copes with each server's way of writing them. */
export function createUpstream(settings: Settings): Upstream {
  const client = openaiClient(settings);
  const identity = makerOf(settings);

  return async function* (request, quirks, signal) {
    const maker = await identity;
    const body = toBody(request, quirks, maker, settings);
    const response = await client.post('/chat/completions', { body, signal, stream: true }).asResponse();
    const whole = response.headers.get('content-type')?.includes('application/json');
    const events = whole
      ? [{ event: null, data: await response.text() }]
      : _iterSSEMessages(response, new AbortController());
    let finished = whole;
    let stamped = false;
    try {
      yield ACCEPTED;
      for await (const { event, data } of events) {
        if (data.startsWith('[DONE]')) finished = true;
        else if (data) {
          const chunk = toChunk(JSON.parse(data), event);
          if (!stamped && hasState(chunk.delta)) {
            stamped = true;
            yield stamp(maker);
          }
          finished ||= !!chunk.finishReason;
          yield chunk;
        }
      }
    } finally {
      if (!response.bodyUsed) await response.body?.cancel();
    }
    if (!finished) throw brokeOff();
  };
}

function toBody(request: ChatRequest, quirks: Quirks, maker: string, { model, limits, parameters }: Settings): object {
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
  const [first, ...rest] = message.content;
  // Text-only servers may not take a list of parts.
  const user = first?.type === 'text' && !rest.length ? { ...message, content: first.text } : message;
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

function toChunk(payload: Payload, event: string | null): Chunk {
  const choice = payload.choices?.[0];
  const error =
    payload.error ?? choice?.error ?? (event === 'error' || choice?.finish_reason === 'error' ? payload : null);
  if (error) throw new UpstreamError(error);
  const delta = choice?.delta ?? (choice?.message && asDelta(choice.message));
  return { delta, finishReason: choice?.finish_reason, usage: toUsage(payload.usage) };
}

function asDelta(message: Delta): Delta {
  return { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) };
}

function toUsage(usage: Payload['usage']): Usage | undefined {
  if (!usage?.prompt_tokens) return undefined;
  // xAI and Gemini count reasoning only in the total.
  const outputTokens = Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - usage.prompt_tokens);
  return { inputTokens: usage.prompt_tokens, outputTokens };
}

function hasState(delta: Delta | undefined): boolean {
  return !!(
    delta?.reasoning_content ||
    delta?.reasoning_details?.length ||
    delta?.tool_calls?.some((call) => call.extra_content)
  );
}
