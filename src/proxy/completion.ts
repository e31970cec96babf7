import { admitTools, type Policies } from './allowlist.ts';
import { ProxyError } from './errors.ts';
import { describe, type Trace } from './log.ts';
import { metered } from './meter.ts';
import type { Settings } from './options.ts';
import { knownQuirks } from './providers.ts';
import type { Quota } from './quota.ts';
import { relay } from './relay.ts';
import { readRequest, type ChatRequest, type Message } from './request.ts';
import { negotiate } from './upstreams/negotiate.ts';
import type { Upstream } from './upstreams/upstream.ts';

export interface Exchange {
  request: Request;
  policies: Policies;
  quota: Quota;
  trace: Trace;
}

/** Sees one chat request through, from taking a stream slot to freeing it. */
export async function complete(exchange: Exchange, settings: Settings, loading: Promise<Upstream>): Promise<Response> {
  const { request, quota, trace } = exchange;
  const { provider, model, limits } = settings;
  const release = await quota.admit();

  const stopper = new AbortController();
  const { signal } = stopper;
  const leave = (): void => stopper.abort();
  const expire = (): void =>
    stopper.abort(new ProxyError('incomplete', `The reply took longer than ${limits.streamSeconds} seconds.`));
  const deadline = setTimeout(expire, limits.streamSeconds * 1000);
  request.signal.addEventListener('abort', leave);
  if (request.signal.aborted) leave();

  function onSettleError(error: unknown): void {
    trace.warning = `The counters could not be settled: ${describe(error)}`;
  }

  async function end(error?: unknown): Promise<void> {
    clearTimeout(deadline);
    request.signal.removeEventListener('abort', leave);
    await release().catch(onSettleError);
    const left = signal.aborted && !(signal.reason instanceof ProxyError);
    trace.end(!error ? 'done' : left ? 'cancelled' : ProxyError.from(error));
    // An upstream that sent an error may have left its connection open.
    if (error) stopper.abort(error);
  }

  try {
    const [chat, upstream] = await Promise.all([
      Promise.race([rebuild(exchange, settings), rejection(signal)]),
      loading,
    ]);
    trace.messages = chat.messages;
    trace.usage = { inputTokens: 0, outputTokens: 0 };
    const send = metered((attempt, quirks) => upstream(attempt, quirks, signal), {
      quota,
      outputCap: limits.outputTokens,
      spending: trace.usage,
      onSettleError,
    });
    signal.throwIfAborted();
    return await relay(negotiate(send, chat, knownQuirks(provider, model)), stopper, end);
  } catch (error) {
    await end(error);
    return ProxyError.from(error).toResponse();
  }
}

async function rebuild(
  { request, policies }: Exchange,
  { limits, tools, instructions }: Settings,
): Promise<ChatRequest> {
  const chat = await readRequest(request, limits);
  const messages: Message[] = instructions
    ? [{ role: 'system', content: instructions }, ...chat.messages.filter(({ role }) => role !== 'system')]
    : chat.messages;
  return { ...chat, messages, tools: admitTools(chat.tools, request.headers, policies, tools) };
}

/** Holds a body that trickles in to the same deadline as the reply. */
function rejection(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
}
