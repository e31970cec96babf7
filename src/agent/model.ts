import type { JsonSchema } from '../common/json.ts';
import type { ModelErrorCode } from '../policy/wire.ts';

export { endingOf, ERROR_CODES, type ModelErrorCode } from '../policy/wire.ts';

export type ContentPart =
  | { type: 'text'; text: string }
  | { type: 'image_url'; image_url: { url: string } }
  | { type: 'file'; file: { filename: string; file_data: string } };

export interface WireCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
  extra_content?: unknown;
}

export type WireMessage =
  | { role: 'system'; content: string }
  | { role: 'user'; content: string | ContentPart[] }
  | {
      role: 'assistant';
      content: string | null;
      tool_calls?: WireCall[];
      reasoning_details?: unknown[];
      reasoning_content?: string;
    }
  | { role: 'tool'; tool_call_id: string; content: string };

export interface WireTool {
  type: 'function';
  function: { name: string; description: string; parameters: JsonSchema };
}

/** A Chat Completions request, less the streaming fields that the client adds. */
export interface ModelRequest {
  model?: string;
  messages: WireMessage[];
  tools?: WireTool[];
  tool_choice?: 'auto' | 'required' | 'none' | { type: 'function'; function: { name: string } };
  [field: string]: unknown;
}

export interface ReplyCall {
  /** As the server sent it: possibly empty or duplicated. */
  id: string;
  name: string;
  /** JSON text. A finished call with no arguments has `{}`. */
  arguments: string;
  /** No more arguments will come, and none were cut off. Malformed JSON can still be complete. */
  complete: boolean;
  /** The call's `extra_content`, which Gemini wants back. */
  extra?: unknown;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

/** What a server wants back with an assistant message in later requests. */
export interface ReasoningState {
  reasoning_details?: unknown[];
  reasoning_content?: string;
}

/** One model turn, whole or as far as it has streamed. */
export interface Reply {
  text: string;
  reasoning: string;
  calls: ReplyCall[];
  /** Why the turn was cut short, if it was. */
  cutOff?: 'length' | 'content_filter';
  usage?: Usage;
  reasoningState?: ReasoningState;
}

export interface RespondOptions {
  signal: AbortSignal;
  /** Sent along with the site's own headers. */
  headers?: Record<string, string>;
  /** Called as the reply grows. The object may be reused and changed afterwards. */
  onProgress(reply: Reply): void;
  /** Called before waiting to try again. */
  onRetry?(delayMs: number): void;
}

export interface Model {
  /** Rejects with a `ModelError`, or with the signal's reason. Never resolves to a reply that broke off. */
  respond(request: ModelRequest, options: RespondOptions): Promise<Reply>;
}

export class ModelError extends Error {
  readonly code: ModelErrorCode;
  /** How long the server asked to be left alone. */
  retryAfterMs = 0;

  constructor(code: ModelErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function isTooLong(error: unknown): boolean {
  return error instanceof ModelError && (error.code === 'context_overflow' || error.code === 'too_large');
}
