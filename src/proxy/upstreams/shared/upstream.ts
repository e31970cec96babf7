import type { ChatRequest } from '../../protocol/chat-request.ts';
import type { Emit } from '../../protocol/chunk.ts';
import type { Quirks } from '../../settings/providers.ts';

/** Resolves when the reply is whole. */
export type Upstream = (request: ChatRequest, quirks: Quirks, emit: Emit, signal: AbortSignal) => Promise<void>;

/** An upstream bound to one visitor's signal. */
export type Send = (request: ChatRequest, quirks: Quirks, emit: Emit) => Promise<void>;
