import { metered } from './limits/meter.ts';
import type { Quota } from './limits/quota.ts';
import { describe, type Outcome, type Trace } from './log/request-trace.ts';
import type { ChatRequest } from './protocol/chat-request.ts';
import type { Emit } from './protocol/chunk.ts';
import { ProxyError } from './protocol/proxy-error.ts';
import { relay } from './protocol/relay.ts';
import { admitTools } from './request/admit-tools.ts';
import { withInstructions } from './request/instructions.ts';
import type { Policies } from './request/policies.ts';
import { readRequest } from './request/read-request.ts';
import { knownQuirks, type Quirks } from './settings/providers.ts';
import type { Settings } from './settings/proxy-options.ts';
import { negotiate } from './upstreams/negotiate.ts';
import type { Upstream } from './upstreams/shared/upstream.ts';

export interface Exchange {
  request: Request;
  policies: Policies;
  quota: Quota;
  trace: Trace;
  /** Asks the platform to let `work` finish even if the visitor disconnects. */
  keepAlive(work: Promise<unknown>): void;
}

/** Sees one chat request through, from taking a stream slot to freeing it. */
export async function complete(exchange: Exchange, settings: Settings, loading: Promise<Upstream>): Promise<Response> {
  const { request, quota, trace, keepAlive } = exchange;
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

  async function answer(emit: Emit): Promise<void> {
    const chat = await Promise.race([rebuild(exchange, settings), rejection(signal)]);
    const upstream = await loading;
    signal.throwIfAborted();
    trace.messages = chat.messages;
    trace.usage = { inputTokens: 0, outputTokens: 0 };
    const meter = { quota, outputCap: limits.outputTokens, spending: trace.usage, onSettleError };
    const send = metered<Quirks>((...attempt) => upstream(...attempt, signal), meter);
    await negotiate(send, chat, knownQuirks(provider, model), emit, (warning) => (trace.warning = warning));
  }

  async function answerAndRelease(emit: Emit): Promise<void> {
    let outcome: Outcome = 'done';
    try {
      await answer(emit);
    } catch (error) {
      outcome = signal.aborted && !(signal.reason instanceof ProxyError) ? 'cancelled' : ProxyError.from(error);
      // An upstream that sent an error may have left its connection open.
      stopper.abort();
      throw error;
    } finally {
      // This runs before the stream's last event is sent, so the visitor's next request finds the slot free.
      clearTimeout(deadline);
      request.signal.removeEventListener('abort', leave);
      await release().catch(onSettleError);
      trace.end(outcome);
    }
  }

  return relay((emit) => {
    const work = answerAndRelease(emit);
    keepAlive(work);
    return work;
  }, stopper);
}

async function rebuild(
  { request, policies }: Exchange,
  { limits, tools, instructions }: Settings,
): Promise<ChatRequest> {
  const chat = await readRequest(request, limits);
  const messages = instructions ? withInstructions(chat.messages, instructions) : chat.messages;
  return { ...chat, messages, tools: admitTools(chat.tools, request.headers, policies, tools) };
}

/** Holds a body that trickles in to the same deadline as the reply. */
function rejection(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
}
