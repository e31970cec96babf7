export interface PromptMessage {
  role: 'system' | 'user' | 'assistant';
  text: string;
}

export interface Generation {
  /** Each purpose has a cache of its own, as their prompts share no prefix. */
  purpose: 'decide' | 'speak';
  messages: PromptMessage[];
  /** The start of the answer, for the model to continue. */
  prefill: string;
  /** GBNF that the continuation must match. */
  grammar?: string;
  /** With 0, the prompt is only read into the cache. */
  maxTokens: number;
  temperature: number;
  signal?: AbortSignal;
  onText?: (text: string) => void;
}

export interface Generated {
  text: string;
  /** It ran out of tokens or of context. */
  truncated: boolean;
  promptTokens: number;
  cachedTokens: number;
  completionTokens: number;
}

/** Continues a conversation. Takes one generation at a time, and rejects when it is aborted. */
export type Engine = (generation: Generation) => Promise<Generated>;

/** An engine that is bound to one request's limits. */
export type Generate = (generation: Omit<Generation, 'maxTokens' | 'temperature' | 'signal'>) => Promise<Generated>;

/** Worded as llama.cpp's server words it, because clients recognise an overflow by its text. */
export class ContextOverflowError extends Error {
  constructor(promptTokens: number, contextSize: number) {
    super(
      `request (${promptTokens} tokens) exceeds the available context size (${contextSize} tokens), try increasing it`,
    );
  }
}
