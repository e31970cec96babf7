export interface PromptMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string;
}

export interface Generation {
  /** For the model's own chat template, as are the tools. */
  messages: PromptMessage[];
  tools: object[];
  /** GBNF that the answer must match. */
  grammar?: string;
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

/** Worded as llama.cpp's server words it, because clients recognise an overflow by its text. */
export class ContextOverflowError extends Error {
  constructor(promptTokens: number, contextSize: number) {
    super(
      `request (${promptTokens} tokens) exceeds the available context size (${contextSize} tokens), try increasing it`,
    );
  }
}
