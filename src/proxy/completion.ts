import type { BodyLease } from './limits/body-pool.ts';
import { estimateInput } from './limits/estimate.ts';
import { metered } from './limits/meter.ts';
import type { Quota } from './limits/quota.ts';
import { describe, type Outcome, type Trace } from './log/request-trace.ts';
import type { ChatRequest } from './protocol/chat-request.ts';
import { ProxyError } from './protocol/proxy-error.ts';
import { relay, type Outlet } from './protocol/relay.ts';
import { admitTools, withPinnedOnly } from './request/admit-tools.ts';
import { withInstructions } from './request/instructions.ts';
import type { Policies } from './request/policies.ts';
import { readRequest } from './request/read-request.ts';
import { knownQuirks, type Quirks } from './settings/providers.ts';
import type { Settings } from './settings/proxy-options.ts';
import { observed } from './upstreams/chat-span.ts';
import type { Upstreams } from './upstreams/load-upstream.ts';
import { negotiate } from './upstreams/negotiate.ts';

/** Enough for the largest message that the widget sends, at half a megabit a second. */
const UPLOAD_SECONDS = 120;

export interface Exchange {
  request: Request;
  policies: Policies;
  quota: Quota;
  lease: BodyLease;
  trace: Trace;
  /** Asks the platform to let `work` finish even if the visitor disconnects. */
  keepAlive(work: Promise<unknown>): void;
}

/** Sees one chat request through, from taking a stream slot to freeing it. */
export async function complete(exchange: Exchange, settings: Settings, loading: Promise<Upstreams>): Promise<Response> {
  const { request, quota, lease, trace, keepAlive } = exchange;
  const { provider, model, limits } = settings;
  const release = await quota.admit();

  const stopper = new AbortController();
  const { signal } = stopper;
  const leave = (): void => stopper.abort();
  const abortAfter = (seconds: number, subject: string): ReturnType<typeof setTimeout> =>
    setTimeout(
      () => stopper.abort(new ProxyError('incomplete', `${subject} took longer than ${seconds} seconds.`)),
      seconds * 1000,
    );
  const deadline = abortAfter(limits.streamSeconds, 'The reply');
  request.signal.addEventListener('abort', leave);
  if (request.signal.aborted) leave();

  function onSettleError(error: unknown): void {
    trace.warn(`The counters could not be settled: ${describe(error)}`);
  }

  async function answer({ emit, startHeartbeats }: Outlet): Promise<void> {
    const uploadDeadline = abortAfter(UPLOAD_SECONDS, 'Sending the request');
    const chat = await rebuild(exchange, settings, signal).finally(() => clearTimeout(uploadDeadline));
    // Size is judged first, so that a request which is too large never holds or costs any budget.
    estimateInput(chat, limits.inputTokens);
    startHeartbeats();
    const upstreamFor = await loading;
    const upstream = observed(upstreamFor(settings), settings, trace.span);
    signal.throwIfAborted();
    trace.messages = chat.messages;
    trace.usage = { inputTokens: 0, outputTokens: 0 };
    const meter = { quota, outputCap: limits.outputTokens, spending: trace.usage, onSettleError };
    const send = metered<Quirks>((...attempt) => upstream(...attempt, signal), meter);
    await negotiate(send, chat, knownQuirks(provider, model, limits.outputTokens), emit, trace.warn);
  }

  async function answerAndRelease(outlet: Outlet): Promise<void> {
    let outcome: Outcome = 'done';
    try {
      await answer(outlet);
    } catch (error) {
      outcome = signal.aborted && !(signal.reason instanceof ProxyError) ? 'cancelled' : ProxyError.from(error);
      throw error;
    } finally {
      // This runs before the stream's last event is sent, so the visitor's next request finds the slot free.
      clearTimeout(deadline);
      request.signal.removeEventListener('abort', leave);
      lease.release();
      await release().catch(onSettleError);
      trace.end(outcome);
    }
  }

  return relay((outlet) => {
    const work = answerAndRelease(outlet);
    keepAlive(work);
    return work;
  }, stopper);
}

async function rebuild(
  { request, policies, lease, trace }: Exchange,
  { limits, tools, instructions }: Settings,
  signal: AbortSignal,
): Promise<ChatRequest> {
  const chat = withPinnedOnly(await readRequest(request, { limits, lease, signal }), tools, trace.warn);
  const messages = instructions ? withInstructions(chat.messages, instructions) : chat.messages;
  return { ...chat, messages, tools: admitTools(chat.tools, request.headers, policies, tools) };
}
