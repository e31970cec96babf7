// A turn in the shapes of https://platform.openai.com/docs/api-reference/chat
import { randomBytes } from 'node:crypto';
import { ContextOverflowError } from './engine.ts';
import type { Turn } from './respond.ts';
import { SchemaError } from './schema.ts';

export function newId(prefix: string): string {
  return prefix + randomBytes(8).toString('hex');
}

export function toolCalls({ calls }: Turn): object[] | undefined {
  if (calls.length === 0) return undefined;
  return calls.map((call, index) => ({ index, id: newId('call_'), type: 'function', function: call }));
}

export function finishReason({ calls, truncated }: Turn): string {
  if (truncated) return 'length';
  return calls.length > 0 ? 'tool_calls' : 'stop';
}

export function usageOf({ usage: { promptTokens, cachedTokens, completionTokens } }: Turn): object {
  return {
    prompt_tokens: promptTokens,
    completion_tokens: completionTokens,
    total_tokens: promptTokens + completionTokens,
    prompt_tokens_details: { cached_tokens: cachedTokens },
  };
}

export function errorBody(code: number, message: string, type = 'invalid_request_error'): object {
  return { error: { code, message, type } };
}

export function describeFailure(error: Error): { status: 400 | 500; body: object } {
  if (error instanceof ContextOverflowError) {
    return { status: 400, body: errorBody(400, error.message, 'exceed_context_size_error') };
  }
  if (error instanceof SchemaError) return { status: 400, body: errorBody(400, error.message) };
  return { status: 500, body: errorBody(500, error.message, 'server_error') };
}
