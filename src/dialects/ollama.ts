import { withNotesFor, withoutNeedlessParts } from './attachment-notes.ts';
import { plainSchema } from './plain-schema.ts';
import { partsOf, textOf, withSchemas, type WireMessage, type WireRequest } from './wire-request.ts';

/** A context that leaves less than this for the reply is as good as full. */
const MIN_REPLY_TOKENS = 128;

/** Asks Ollama's own API, at a path such as `api/ps`. With a body, it is a POST. */
export type AskOllama = (path: string, body?: string) => Promise<Response>;

export class ContextTooSmall extends Error {
  constructor(tokens?: number) {
    super(
      `The request does not fit Ollama's context${tokens ? ` of ${tokens} tokens` : ''}. ` +
        'Start Ollama with a larger OLLAMA_CONTEXT_LENGTH, such as 32768.',
    );
  }
}

/** A request without what Ollama would refuse or drop. */
export function forOllama<Request extends WireRequest>(request: Request): Request {
  const plain = withNotesFor('file', withSchemas(request, plainSchema));
  const messages = plain.messages.map(({ reasoning_content: reasoning, ...message }) => ({
    ...withoutNeedlessParts(message),
    reasoning,
  }));
  return { ...plain, messages };
}

/** Ollama's `reasoning` under the name that is stored with a turn and sent back. */
export function keepingReasoning<Delta extends { reasoning?: string | null }>(delta: Delta): Delta {
  return delta.reasoning ? { ...delta, reasoning: undefined, reasoning_content: delta.reasoning } : delta;
}

/**
 * How many tokens the reply may have, or nothing if Ollama does not say. Throws `ContextTooSmall`.
 *
 * Ollama's Chat Completions route drops what does not fit, without a word. Its own route can be told to refuse, so a
 * request that may be too long goes there first, for one token. The real request then finds its prompt in the cache.
 */
export async function roomForReply(request: WireRequest, ask: AskOllama): Promise<number | undefined> {
  const { model = '' } = request;
  // A cloud model has its full context, and would be billed twice.
  const running = /[:-]cloud$/.test(model) ? undefined : await runningModels(ask);
  if (!running) return undefined;
  const trial = JSON.stringify({
    model,
    messages: request.messages.map(toNative),
    tools: request.tools,
    truncate: false,
    stream: false,
    options: { num_predict: 1 },
  });
  let context = contextOf(model, running);
  // No text has more tokens than bytes.
  const bytes = new TextEncoder().encode(trial).length;
  if (context && bytes * 2 <= context) return context - bytes;

  const answer = await jsonOf<{ error?: string; prompt_eval_count?: number }>(ask('api/chat', trial));
  context ??= contextOf(model, await runningModels(ask));
  const room = context && answer?.prompt_eval_count ? context - answer.prompt_eval_count : undefined;
  if (/context (length|size)/.test(answer?.error ?? '') || (room ?? Infinity) < MIN_REPLY_TOKENS) {
    throw new ContextTooSmall(context);
  }
  return room;
}

/** The check that remains behind a gateway that hides Ollama's own API: no text has fewer tokens than words. */
export function checkWasRead({ messages }: WireRequest, inputTokens: number | undefined): void {
  const words = messages.reduce((sum, message) => sum + (textOf(message).match(/(?<!\S)\w/g)?.length ?? 0), 0);
  if (inputTokens && inputTokens < words) throw new ContextTooSmall();
}

interface RunningModel {
  name?: string;
  context_length?: number;
}

async function runningModels(ask: AskOllama): Promise<RunningModel[] | undefined> {
  const { models } = (await jsonOf<{ models?: unknown }>(ask('api/ps'))) ?? {};
  return Array.isArray(models) ? models : undefined;
}

function contextOf(model: string, running: RunningModel[] = []): number | undefined {
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  return running.find(({ name = '' }) => names.includes(name.toLowerCase()))?.context_length;
}

/** Nothing on any failure, which the real request will meet and report. */
function jsonOf<Body>(response: Promise<Response>): Promise<Body | undefined> {
  return response.then((answer) => answer.json() as Promise<Body>).catch(() => undefined);
}

function toNative(message: WireMessage & { reasoning?: string }): object {
  return {
    ...message,
    content: textOf(message),
    thinking: message.reasoning,
    images: partsOf(message).flatMap((part) => (part.type === 'image_url' ? part.image_url.url.split(',')[1] : [])),
    tool_calls: message.tool_calls?.map((call) => ({
      ...call,
      function: { name: call.function.name, arguments: JSON.parse(call.function.arguments) as unknown },
    })),
  };
}
