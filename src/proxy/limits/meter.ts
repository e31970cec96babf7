import type { ChatRequest } from '../protocol/chat-request.ts';
import type { Delta, Emit, Usage } from '../protocol/chunk.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import { BYTES_PER_TOKEN, estimateInput } from './estimate.ts';
import type { Quota } from './quota.ts';

/** Hidden reasoning is billed too, so a cut reply is charged a fast model's rate for the time before its first output. */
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

type Send<Quirks> = (request: ChatRequest, quirks: Quirks, emit: Emit) => Promise<void>;

/** Reserves the most that each upstream request should cost before making it, and settles when it ends. */
export function metered<Quirks>(
  send: Send<Quirks>,
  { quota, outputCap, spending, onSettleError }: Meter,
): Send<Quirks> {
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

/**
 * Whether the provider turned the request down without billing it. Some do so inside the stream. A cut, a stall or a server
 * error after acceptance does not count, because the model may already have spent tokens on hidden reasoning.
 */
function isRefusal(error: unknown, accepted: boolean): boolean {
  if (!(error instanceof ProxyError) || error.code === 'incomplete' || error.code === 'stalled') return false;
  return !(accepted && error.code === 'unavailable');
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
