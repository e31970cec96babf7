import { ProxyError } from './errors.ts';
import type { Quota } from './quota.ts';
import type { ChatRequest, Part } from './request.ts';
import type { Send, Usage } from './upstreams/upstream.ts';

/** Prose takes about four bytes a token and JSON about three. */
const BYTES_PER_TOKEN = 3;
const IMAGE_TOKENS = 3000;
const PDF_BYTES_PER_TOKEN = 50;

export interface Spending extends Usage {
  /** Some of it is the proxy's estimate, because the provider gave no figure. */
  estimated?: boolean;
}

export interface Meter {
  quota: Quota;
  outputCap: number;
  /** Added to as each upstream request ends. */
  spending: Spending;
  onSettleError(error: unknown): void;
}

/** Reserves the most that each upstream request should cost before making it, and settles when it ends. */
export function metered(send: Send, { quota, outputCap, spending, onSettleError }: Meter): Send {
  return async (request, quirks, emit) => {
    const inputTokens = estimateInput(request);
    const settle = await quota.reserve(inputTokens + outputCap);
    // A reply that is cut off reports nothing, yet may have been billed for reasoning that was never shown.
    let estimate: Usage = { inputTokens, outputTokens: outputCap };
    let reported: Usage | undefined;
    let chunks = 0;
    let characters = 0;
    try {
      await send(request, quirks, (chunk) => {
        chunks++;
        reported = chunk.usage ?? reported;
        characters += lengthOf(chunk.delta);
        return emit(chunk);
      });
      estimate = { inputTokens, outputTokens: Math.min(outputCap, Math.ceil(characters / BYTES_PER_TOKEN)) };
    } catch (error) {
      // Providers do not bill for a request that they turn down.
      const refused = error instanceof ProxyError && error.code !== 'incomplete' && chunks <= 1;
      if (refused) reported = { inputTokens: 0, outputTokens: 0 };
      throw error;
    } finally {
      const spent = reported ?? estimate;
      spending.inputTokens += spent.inputTokens;
      spending.outputTokens += spent.outputTokens;
      if (!reported) spending.estimated = true;
      await settle(spent.inputTokens + spent.outputTokens).catch(onSettleError);
    }
  };
}

function lengthOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  let length = 0;
  if (typeof value === 'object' && value) for (const item of Object.values(value)) length += lengthOf(item);
  return length;
}

function estimateInput({ messages, tools }: ChatRequest): number {
  const pieces = messages.flatMap((message) =>
    message.role === 'user' ? message.content.map(estimatePart) : estimateText(JSON.stringify(message)),
  );
  return Math.ceil(pieces.reduce((sum, tokens) => sum + tokens, estimateText(JSON.stringify(tools))));
}

function estimatePart(part: Part): number {
  if (part.type === 'text') return estimateText(part.text);
  if (part.type === 'image_url') return IMAGE_TOKENS;
  const data = part.file.file_data;
  return (data.length * 0.75) / (data.startsWith('data:application/pdf') ? PDF_BYTES_PER_TOKEN : BYTES_PER_TOKEN);
}

function estimateText(text: string): number {
  return new TextEncoder().encode(text).length / BYTES_PER_TOKEN;
}
