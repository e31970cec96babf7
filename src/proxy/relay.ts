import { ProxyError } from './errors.ts';
import type { Chunk } from './upstreams/upstream.ts';

/** Well inside the minute after which reverse proxies commonly drop a silent response. */
const HEARTBEAT_MS = 15_000;
const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};
const encoder = new TextEncoder();

/**
 * Streams chunks as Chat Completions events, taking each only when the reader is ready for it. It waits for the first,
 * so that an upstream's refusal is thrown and can have an HTTP status. After that, `onEnd` is called exactly once,
 * and before the last event, so that the visitor's next request finds this one settled.
 */
export async function relay(
  chunks: AsyncGenerator<Chunk, void>,
  stopper: AbortController,
  onEnd: (error?: unknown) => Promise<void>,
): Promise<Response> {
  const { signal } = stopper;
  const first = await chunks.next();
  let output: ReadableStreamDefaultController<Uint8Array> | undefined;
  let ended = false;
  const write = (text: string): void => output?.enqueue(encoder.encode(text));
  const heartbeat = setInterval(() => output?.desiredSize === 0 && write(':\n\n'), HEARTBEAT_MS);

  async function end(error?: unknown): Promise<void> {
    if (ended) return;
    ended = true;
    clearInterval(heartbeat);
    // An aborted upstream may throw as it closes, which adds nothing to the reason for aborting it.
    await chunks.return().catch(() => {});
    await onEnd(error);
    write(`data: ${error ? JSON.stringify(ProxyError.from(error)) : '[DONE]'}\n\n`);
    output?.close();
  }

  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        output = controller;
        if (first.value) write(toEvent(first.value));
      },
      pull: () => chunks.next().then(({ value }) => (ended ? undefined : value ? write(toEvent(value)) : end()), end),
      cancel() {
        output = undefined;
        stopper.abort();
      },
    },
    { highWaterMark: 0 },
  );
  if (signal.aborted) void end(signal.reason);
  else signal.addEventListener('abort', () => void end(signal.reason));
  return new Response(body, { headers: HEADERS });
}

function toEvent({ delta = {}, finishReason = null, usage }: Chunk): string {
  const event = {
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta, finish_reason: finishReason }],
    usage: usage && {
      prompt_tokens: usage.inputTokens,
      completion_tokens: usage.outputTokens,
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
  };
  return `data: ${JSON.stringify(event)}\n\n`;
}
