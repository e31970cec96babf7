import { DECIDE_PREAMBLE } from './decide-prompt.ts';
import { decide } from './decide.ts';
import type { Engine, Generate, Generated } from './engine.ts';
import { jsonGrammar } from './grammar.ts';
import type { ChatRequest } from './request.ts';
import { replyOpening, speakPrompt } from './speak-prompt.ts';
import { toThread, type Call } from './thread.ts';

export type Usage = Pick<Generated, 'promptTokens' | 'cachedTokens' | 'completionTokens'>;

export interface Turn {
  text: string;
  calls: Call[];
  truncated: boolean;
  usage: Usage;
}

/** A small model that starts to ramble does not stop, and others are waiting for it. */
const DEFAULT_MAX_TOKENS = 512;

/** Decide, then speak: a turn is either the calls that are still needed, or the reply. */
export async function respond(
  engine: Engine,
  request: ChatRequest,
  { signal, onText }: { signal?: AbortSignal; onText?: (text: string) => void } = {},
): Promise<Turn> {
  const usage: Usage = { promptTokens: 0, cachedTokens: 0, completionTokens: 0 };
  const maxTokens = request.max_completion_tokens ?? request.max_tokens ?? DEFAULT_MAX_TOKENS;
  const counted = new Set<string>();
  let truncated = false;

  const generate: Generate = async (generation) => {
    signal?.throwIfAborted();
    const generated = await engine({
      ...generation,
      maxTokens: maxTokens - usage.completionTokens,
      temperature: request.temperature ?? 0,
      signal,
    });
    // Deciding takes several generations, which continue one prompt.
    if (!counted.has(generation.purpose)) {
      counted.add(generation.purpose);
      usage.promptTokens += generated.promptTokens;
      usage.cachedTokens += generated.cachedTokens;
    }
    usage.completionTokens += generated.completionTokens;
    truncated ||= generated.truncated;
    return generated;
  };

  const thread = toThread(request.messages);
  const calls = await decide(request, thread, generate);
  if (calls.length > 0 || truncated) return { text: '', calls, truncated, usage };

  const grammar = replyGrammar(request);
  const prefill = grammar ? '' : replyOpening(thread.runs.at(-1)!);
  let unsent = prefill;
  const { text } = await generate({
    purpose: 'speak',
    messages: speakPrompt(thread),
    prefill,
    grammar,
    onText(piece) {
      onText?.(unsent + piece);
      unsent = '';
    },
  });
  return { text: text && prefill + text, calls: [], truncated, usage };
}

/** Reads the part of the prompt that never varies, so that the first request need not. */
export async function warmUp(engine: Engine): Promise<void> {
  await engine({
    purpose: 'decide',
    messages: [
      { role: 'system', text: DECIDE_PREAMBLE },
      { role: 'user', text: '' },
    ],
    prefill: '',
    maxTokens: 0,
    temperature: 0,
  });
}

function replyGrammar({ response_format: format }: ChatRequest): string | undefined {
  if (format?.type === 'json_schema') return jsonGrammar(format.json_schema.schema);
  return format?.type === 'json_object' ? jsonGrammar({ type: 'object' }) : undefined;
}
