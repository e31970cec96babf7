import { _iterSSEMessages as readEvents } from 'openai/core/streaming';
import { describe, Failure } from './failure.ts';

/** Chat Completions as servers really send it, where any field may be missing or null. */
export interface Chunk {
  choices?: { index?: number; delta?: Delta; message?: Delta; finish_reason?: string | null }[] | null;
  usage?: { prompt_tokens?: number; completion_tokens?: number; total_tokens?: number } | null;
  error?: unknown;
}

export interface Delta {
  content?: Content;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: ReasoningDetail[] | null;
  tool_calls?: CallDelta[] | null;
}

export type Content = string | { text?: string; thinking?: Content }[] | null;

export interface ReasoningDetail {
  type?: string;
  index?: number;
  [field: string]: unknown;
}

export interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: string | object | null } | null;
  extra_content?: unknown;
}

/** Yields a response's chunks, and throws unless the server said that they are all there are. */
export async function* readChunks(response: Response, onBytes: () => void): AsyncGenerator<Chunk> {
  let ended = false;
  try {
    const body = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(asEventStream(onBytes));
    // The SDK's `Stream` hides `[DONE]`, which is the only sign of a whole reply that some servers give.
    for await (const { event, data } of readEvents({ body } as unknown as Response, new AbortController())) {
      if (data.startsWith('[DONE]')) return;
      if (!data.trim() || event === 'ping') continue;
      const chunk = JSON.parse(data) as Chunk;
      const reason = chunk.choices?.[0]?.finish_reason;
      if (chunk.error || event === 'error' || reason === 'error') throw describe(chunk, data);
      ended ||= !!reason;
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    // A chunk that cannot be read leaves a gap. A connection lost after the ending costs only the usage figures.
    ended &&= !(error instanceof SyntaxError);
  }
  if (!ended) throw new Failure('incomplete', 'The reply broke off before its end.');
}

/** Reframes a plain JSON body as one event. It goes by the first character, because content types are often wrong. */
function asEventStream(onBytes: () => void): TransformStream<string, string> {
  let first: string | undefined;
  return new TransformStream({
    transform(text, output) {
      onBytes();
      if (!first) {
        first = text.trimStart()[0];
        if (first === '<') throw new Failure('misconfigured', 'The endpoint answered with a web page, not a model.');
        if (first === '{') output.enqueue('data: ');
      }
      output.enqueue(first === '{' ? text.replace(/[\r\n]/g, '') : text);
    },
    flush(output) {
      if (first === '{') output.enqueue('\n\ndata: [DONE]\n\n');
    },
  });
}
