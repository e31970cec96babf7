import type { Settings } from '../../settings/proxy-options.ts';
import type { Quirks } from '../../settings/providers.ts';
import type { ChatRequest } from '../../protocol/chat-request.ts';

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
}

/** Every reply starts with this, as soon as the upstream has accepted the request. */
export const ACCEPTED: Chunk = { delta: { role: 'assistant' } };

/**
 * Passes a chunk on, and gives a promise when the reader has fallen behind. It is a callback because a chain of
 * generators would keep a pending promise at each link between tokens, for the garbage collector to copy.
 */
export type Emit = (chunk: Chunk) => Promise<void> | void;

/** Resolves when the reply is whole. */
export type Upstream = (request: ChatRequest, quirks: Quirks, emit: Emit, signal: AbortSignal) => Promise<void>;

/** An upstream bound to one visitor's signal. */
export type Send = (request: ChatRequest, quirks: Quirks, emit: Emit) => Promise<void>;

export function callStart(index: number, id: string, name: string): Chunk {
  return { delta: { tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] } };
}

export function callArguments(index: number, text: string): Chunk {
  return { delta: { tool_calls: [{ index, function: { arguments: text } }] } };
}

interface SdkOptions extends Pick<Settings, 'baseURL' | 'fetch'> {
  apiKey: string;
  defaultHeaders?: Record<string, null>;
  maxRetries: number;
  timeout: number;
  logLevel: 'off';
}

/** What both vendors' clients take. Each would otherwise look in the environment for a key meant for another host. */
export function sdkOptions({ apiKey, baseURL, fetch, limits }: Settings): SdkOptions {
  return {
    baseURL,
    fetch,
    apiKey: apiKey || 'none',
    defaultHeaders: apiKey ? undefined : { authorization: null },
    // The browser retries, where the visitor can see it and stop it.
    maxRetries: 0,
    timeout: limits.streamSeconds * 1000,
    logLevel: 'off',
  };
}
