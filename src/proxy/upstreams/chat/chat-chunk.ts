import type { CompletionUsage } from 'openai/resources/completions';
import { isObject } from '../../../common/is-object.ts';
import type { Chunk, Delta, Usage } from '../../protocol/chunk.ts';
import { stringifyExactly } from '../../protocol/long-numbers.ts';
import { UpstreamError } from '../shared/upstream-error.ts';

type ReportedUsage = Partial<CompletionUsage> & { cached_tokens?: number; prompt_cache_hit_tokens?: number };

/** An event of a Chat Completions stream, or a whole reply, where any field may be missing. */
export interface Payload {
  choices?: {
    delta?: Delta;
    message?: Delta;
    finish_reason?: string | null;
    error?: unknown;
    usage?: ReportedUsage;
  }[];
  usage?: ReportedUsage | null;
  system_fingerprint?: string | null;
}

export function toChunk(payload: Payload, outputCap: number): Chunk {
  const choice = payload.choices?.[0];
  if (choice?.error || choice?.finish_reason === 'error') throw new UpstreamError(choice.error ?? payload);
  const delta = choice?.delta ?? (choice?.message && asDelta(choice.message));
  for (const { function: call } of delta?.tool_calls ?? []) {
    if (isObject(call?.arguments)) call.arguments = stringifyExactly(call.arguments);
  }
  // Moonshot puts it in the choice.
  const usage = toUsage(payload.usage ?? choice?.usage);
  // vLLM ends with `tool_calls` even when it ran out of tokens, and the browser does not know the cap.
  return { delta, usage, finishReason: usage?.outputTokens === outputCap ? 'length' : choice?.finish_reason };
}

/** Mistral's thinking parts under the name that is stored with a turn and sent back. */
export function keepingThinking(delta: Delta): Delta {
  if (!Array.isArray(delta.content)) return delta;
  const parts = delta.content.filter(isObject);
  const textIn = (list: unknown[]): string => list.map((part) => (isObject(part) ? (part.text ?? '') : part)).join('');
  const thinking = textIn(parts.flatMap((part) => part.thinking ?? []));
  return { ...delta, content: textIn(parts), reasoning_content: thinking || undefined };
}

function asDelta(message: Delta): Delta {
  return { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) };
}

function toUsage(usage: ReportedUsage | undefined): Usage | undefined {
  if (!usage?.prompt_tokens) return undefined;
  return {
    inputTokens: usage.prompt_tokens,
    // OpenAI's name for them, Moonshot's and DeepSeek's.
    cachedTokens:
      usage.prompt_tokens_details?.cached_tokens || usage.cached_tokens || usage.prompt_cache_hit_tokens || 0,
    // xAI and Gemini count reasoning only in the total.
    outputTokens: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - usage.prompt_tokens),
  };
}
