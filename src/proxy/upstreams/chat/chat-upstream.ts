import { endingOf } from '../../../policy/wire.ts';
import {
  checkWasRead,
  ContextTooSmall,
  forOllama,
  keepingReasoning,
  roomForReply,
  type AskOllama,
} from '../../../dialects/ollama.ts';
import { ACCEPTED, type Delta, type Emit } from '../../protocol/chunk.ts';
import { ProxyError } from '../../protocol/proxy-error.ts';
import type { Settings } from '../../settings/proxy-options.ts';
import { openaiClient } from '../shared/openai-client.ts';
import { DONE, readEvents } from '../shared/read-events.ts';
import { makerOf, stamp } from '../shared/reasoning-state.ts';
import { brokeOff, stoppedEarly } from '../shared/upstream-error.ts';
import type { Upstream } from '../shared/upstream.ts';
import { toChatBody } from './chat-body.ts';
import { keepingThinking, toChunk, type Payload } from './chat-chunk.ts';

interface Reading {
  maker: string;
  outputCap: number;
  /** Renames the server's reasoning, if it wants that back. */
  keepReasoning?(delta: Delta): Delta;
}

interface Reply {
  isFromOllama?: boolean;
  inputTokens?: number;
}

/** Deltas pass as they come: the browser's client is what copes with each server's way of writing them. */
export function createUpstream(settings: Settings): Upstream {
  const client = openaiClient(settings);
  const identity = makerOf(settings);
  // Ollama under another name shows what it is in its first reply, which is then checked after the fact.
  let isOllama = settings.provider === 'ollama';

  const upstream: Upstream = async (request, quirks, emit, signal) => {
    const maker = await identity;
    const wasKnown = isOllama;
    const ask = ollamaApi(settings, signal);
    const general = toChatBody(request, quirks, maker, settings);
    const body = wasKnown ? forOllama(general) : general;
    const room = wasKnown ? await roomForReply(body, ask) : undefined;
    const outputCap = Math.min(quirks.outputCap, room ?? Infinity);
    const modernCap = quirks.needsMaxCompletionTokens || /^(gpt-[5-9]|o\d)/.test(settings.model);
    const capped = { ...body, [modernCap ? 'max_completion_tokens' : 'max_tokens']: outputCap };

    const response = await client.post('/chat/completions', { body: capped, signal, stream: true }).asResponse();
    await emit(ACCEPTED);
    const keepReasoning = wasKnown ? keepingReasoning : quirks.thinksInContent ? keepingThinking : undefined;
    const reply = await passOn(response, { maker, outputCap, keepReasoning }, emit);
    signal.throwIfAborted();
    isOllama ||= !!reply.isFromOllama;
    if (isOllama && !wasKnown) await roomForReply(forOllama(body), ask);
    if (isOllama) checkWasRead(body, reply.inputTokens);
  };
  return (...attempt) =>
    upstream(...attempt).catch((error: unknown) => {
      throw error instanceof ContextTooSmall ? new ProxyError('context_overflow', error.message) : error;
    });
}

async function passOn(response: Response, { maker, outputCap, keepReasoning }: Reading, emit: Emit): Promise<Reply> {
  const reply: Reply = {};
  let finished = false;
  let stamped = false;
  try {
    await readEvents<Payload>(response, (payload) => {
      finished ||= payload === DONE;
      if (payload === DONE) return emit({ boundary: 'reply' });
      const chunk = toChunk(payload, outputCap);
      if (chunk.delta && keepReasoning) chunk.delta = keepReasoning(chunk.delta);
      if (chunk.finishReason && !endingOf(chunk.finishReason)) throw stoppedEarly(chunk.finishReason);
      finished ||= !!chunk.finishReason;
      reply.isFromOllama ||= payload.system_fingerprint === 'fp_ollama';
      reply.inputTokens ??= chunk.usage?.inputTokens;
      if (stamped || !hasState(chunk.delta)) return emit(chunk);
      stamped = true;
      return Promise.resolve(emit(stamp(maker))).then(() => emit(chunk));
    });
  } catch (error) {
    // A connection lost after the ending costs only the usage figures.
    if (!finished || error instanceof ProxyError || error instanceof SyntaxError) throw error;
  }
  if (!finished) throw brokeOff();
  return reply;
}

function ollamaApi({ baseURL, apiKey, fetch: send = fetch }: Settings, signal: AbortSignal): AskOllama {
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return (path, body) => send(new URL(path, baseURL).href, { method: body ? 'POST' : 'GET', headers, body, signal });
}

function hasState(delta: Delta | undefined): boolean {
  return !!(
    delta?.reasoning_content ||
    delta?.reasoning_details?.length ||
    delta?.tool_calls?.some((call) => call.extra_content)
  );
}
