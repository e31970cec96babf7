import { ProxyError } from '../protocol/proxy-error.ts';
import type { Quota } from './quota.ts';
import type { ChatRequest, Part } from '../protocol/chat-request.ts';
import type { Delta, Send, Usage } from '../upstreams/shared/upstream.ts';

/** Prose takes about four bytes a token and JSON about three. */
const BYTES_PER_TOKEN = 3;
const IMAGE_TOKENS = 3000;
const PDF_BYTES_PER_TOKEN = 50;
/** What a fast model gets through. Its reasoning is billed whether or not it is shown. */
const REASONING_TOKENS_PER_SECOND = 200;
/** Providers bill a tenth to a half of the full price, and a long run is mostly cached input. */
const CACHED_SHARE = 0.25;
const NOTHING: Usage = { inputTokens: 0, outputTokens: 0 };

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
    const started = Date.now();
    let answeredAt: number | undefined;
    let reported: Usage | undefined;
    let accepted = false;
    let characters = 0;
    let ending: 'whole' | 'refused' | 'cut' = 'whole';

    function estimate(): Spending {
      const reasoning = (((answeredAt ?? Date.now()) - started) / 1000) * REASONING_TOKENS_PER_SECOND;
      const written = Math.min(outputCap, Math.ceil(characters / BYTES_PER_TOKEN + (ending === 'cut' ? reasoning : 0)));
      return {
        inputTokens,
        ...reported,
        outputTokens: Math.max(written, reported?.outputTokens ?? 0),
        estimated: true,
      };
    }

    try {
      await send(request, quirks, (chunk) => {
        const { delta, usage } = chunk;
        accepted = true;
        reported = usage ?? reported;
        if (delta) characters += writtenIn(delta);
        if (delta?.content || delta?.tool_calls?.length) answeredAt ??= Date.now();
        return emit(chunk);
      });
    } catch (error) {
      ending = !characters && isRefusal(error, accepted) ? 'refused' : 'cut';
      throw error;
    } finally {
      // Providers do not bill for a request that they turn down, and their figures for a cut reply are partial.
      const spent: Spending = ending === 'refused' ? NOTHING : ending === 'whole' && reported ? reported : estimate();
      const { cachedTokens = 0 } = spent;
      spending.inputTokens += spent.inputTokens;
      spending.outputTokens += spent.outputTokens;
      if (cachedTokens) spending.cachedTokens = (spending.cachedTokens ?? 0) + cachedTokens;
      if (spent.estimated) spending.estimated = true;
      const discount = Math.floor(Math.min(cachedTokens, spent.inputTokens) * (1 - CACHED_SHARE));
      await settle(spent.inputTokens + spent.outputTokens - discount).catch(onSettleError);
    }
  };
}

/** Some providers refuse inside the stream, but a model that fails there may have been at work unseen. */
function isRefusal(error: unknown, accepted: boolean): boolean {
  return error instanceof ProxyError && error.code !== 'incomplete' && !(accepted && error.code === 'unavailable');
}

function writtenIn({ content, refusal, reasoning, reasoning_content, tool_calls }: Delta): number {
  return lengthOf(content) + lengthOf(refusal) + lengthOf(reasoning_content || reasoning) + lengthOf(tool_calls);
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
