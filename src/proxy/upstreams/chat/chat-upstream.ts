import { _iterSSEMessages } from 'openai/core/streaming';
import type { CompletionUsage } from 'openai/resources/completions';
import { ACCEPTED, type Chunk, type Delta, type Usage } from '../../protocol/chunk.ts';
import type { Settings } from '../../settings/proxy-options.ts';
import { openaiClient } from '../shared/openai-client.ts';
import { makerOf, stamp } from '../shared/reasoning-state.ts';
import { brokeOff, UpstreamError } from '../shared/upstream-error.ts';
import type { Upstream } from '../shared/upstream.ts';
import { toChatBody } from './chat-body.ts';

interface ServerEvent {
  event?: string | null;
  data: string;
}

interface Payload {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null; error?: unknown }[];
  usage?: Partial<CompletionUsage> | null;
  error?: unknown;
}

/** Deltas pass as they come: the browser's client is what copes with each server's way of writing them. */
export function createUpstream(settings: Settings): Upstream {
  const client = openaiClient(settings);
  const identity = makerOf(settings);

  return async (request, quirks, emit, signal) => {
    const maker = await identity;
    const body = toChatBody(request, quirks, maker, settings);
    const response = await client.post('/chat/completions', { body, signal, stream: true }).asResponse();
    let finished = false;
    let stamped = false;
    await emit(ACCEPTED);
    try {
      for await (const { event, data } of await readEvents(response)) {
        if (data.startsWith('[DONE]')) {
          finished = true;
          await emit({ boundary: 'reply' });
        } else if (data.trim() && event !== 'ping') {
          const chunk = toChunk(JSON.parse(data), event, settings.limits.outputTokens);
          if (!stamped && hasState(chunk.delta)) {
            stamped = true;
            await emit(stamp(maker));
          }
          finished ||= !!chunk.finishReason;
          await emit(chunk);
        }
      }
    } catch (error) {
      signal.throwIfAborted();
      // A connection lost after the ending costs only the usage figures.
      if (!finished || error instanceof UpstreamError || error instanceof SyntaxError) throw error;
    }
    if (!finished) throw brokeOff();
  };
}

/** The SDK's `Stream` hides `[DONE]`, which is the only sign of a whole reply that some servers give. */
async function readEvents(response: Response): Promise<AsyncIterable<ServerEvent> | ServerEvent[]> {
  // Some servers answer with one JSON body, and content types are often wrong, so the first character decides.
  const rest = response.body![Symbol.asyncIterator]();
  const first = await rest.next();
  const opening = new TextDecoder().decode(first.value).trimStart()[0];
  if (opening === '<') throw new UpstreamError('The base URL answered with a web page.', 404);
  const unread = [first];
  const body = {
    [Symbol.asyncIterator]: () => ({ next: () => (unread.length ? Promise.resolve(unread.pop()!) : rest.next()) }),
  };
  if (opening !== '{') return _iterSSEMessages({ body } as unknown as Response, new AbortController());
  const parts: BlobPart[] = [];
  for await (const part of body) parts.push(part);
  return [{ data: await new Blob(parts).text() }, { data: '[DONE]' }];
}

function toChunk(payload: Payload, event: ServerEvent['event'], outputCap: number): Chunk {
  const choice = payload.choices?.[0];
  const error =
    payload.error ?? choice?.error ?? (event === 'error' || choice?.finish_reason === 'error' ? payload : null);
  if (error) throw new UpstreamError(error);
  const delta = choice?.delta ?? (choice?.message && asDelta(choice.message));
  const usage = toUsage(payload.usage);
  // vLLM ends with `tool_calls` even when it ran out of tokens, and the browser does not know the cap.
  return { delta, usage, finishReason: usage?.outputTokens === outputCap ? 'length' : choice?.finish_reason };
}

function asDelta(message: Delta): Delta {
  return { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) };
}

function toUsage(usage: Payload['usage']): Usage | undefined {
  if (!usage?.prompt_tokens) return undefined;
  // xAI and Gemini count reasoning only in the total.
  const outputTokens = Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - usage.prompt_tokens);
  return {
    inputTokens: usage.prompt_tokens,
    cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? 0,
    outputTokens,
  };
}

function hasState(delta: Delta | undefined): boolean {
  return !!(
    delta?.reasoning_content ||
    delta?.reasoning_details?.length ||
    delta?.tool_calls?.some((call) => call.extra_content)
  );
}
