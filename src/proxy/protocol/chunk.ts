export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  /** The input that was read from the provider's cache. */
  cachedTokens?: number;
  /** Reasoning included. */
  outputTokens: number;
}

export interface Delta {
  role?: 'assistant';
  content?: unknown;
  refusal?: string;
  reasoning?: string;
  reasoning_content?: string;
  reasoning_details?: unknown[];
  tool_calls?: {
    index: number;
    id?: string;
    type?: 'function';
    function: { name?: string; arguments: string };
    extra_content?: unknown;
  }[];
}

/** A piece of a reply, in Chat Completions' terms. */
export interface Chunk {
  delta?: Delta;
  finishReason?: string | null;
  usage?: Usage;
  /** Marks the end of a text, a call or the whole reply. Such a chunk holds nothing else, and is not passed on. */
  boundary?: 'part' | 'reply';
}

/** Every reply starts with this, as soon as the upstream has accepted the request. */
export const ACCEPTED: Chunk = { delta: { role: 'assistant' } };

/**
 * Passes a chunk on, and gives a promise when the reader has fallen behind. It is a callback because a chain of
 * generators would keep a pending promise at each link between tokens, for the garbage collector to copy.
 */
export type Emit = (chunk: Chunk) => Promise<void> | void;

export function callStart(index: number, id: string, name: string): Chunk {
  return { delta: { tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] } };
}

export function callArguments(index: number, text: string): Chunk {
  return { delta: { tool_calls: [{ index, function: { arguments: text } }] } };
}
