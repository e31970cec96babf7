import type { Chunk, Emit } from './chunk.ts';
import { ProxyError } from './proxy-error.ts';

/** Well inside the minute after which the widget, and many reverse proxies, give up on a silent response. */
const HEARTBEAT_MS = 15_000;
/** Events that may wait for a slow reader before the upstream is made to. */
const BACKLOG = 16;
const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};
const encoder = new TextEncoder();

export interface Outlet {
  emit: Emit;
  /** From this call on, the reader gets something at least every `HEARTBEAT_MS`. */
  startHeartbeats(): void;
}

/**
 * Streams what `produce` emits as Chat Completions events. The response waits for the first chunk or heartbeat, so that
 * a refusal before it can have an HTTP status. A reader who leaves aborts `stopper`.
 */
export function relay(produce: (outlet: Outlet) => Promise<void>, stopper: AbortController): Promise<Response> {
  const { signal } = stopper;
  let output: ReadableStreamDefaultController<Uint8Array> | undefined;
  let resume: (() => void) | undefined;
  const body = new ReadableStream<Uint8Array>(
    {
      start: (controller) => void (output = controller),
      pull: () => resume?.(),
      cancel() {
        output = undefined;
        stopper.abort();
      },
    },
    { highWaterMark: BACKLOG },
  );
  signal.addEventListener('abort', () => resume?.());
  const write = (text: string): void => output?.enqueue(encoder.encode(text));
  const isFull = (): boolean => (output?.desiredSize ?? 0) <= 0;

  return new Promise((respond) => {
    let heartbeat: ReturnType<typeof setInterval> | undefined;
    let hasResponded = false;

    function send(text: string): void {
      write(text);
      if (!hasResponded) respond(new Response(body, { headers: HEADERS }));
      hasResponded = true;
    }

    function emit(chunk: Chunk): Promise<void> | void {
      signal.throwIfAborted();
      send(toEvent(chunk));
      if (isFull()) return new Promise((resolve) => (resume = resolve));
    }

    function startHeartbeats(): void {
      heartbeat = setInterval(() => isFull() || send(':\n\n'), HEARTBEAT_MS);
    }

    function end(error?: ProxyError): void {
      clearInterval(heartbeat);
      if (error && !hasResponded) return respond(error.toResponse());
      send(`data: ${error ? JSON.stringify(error) : '[DONE]'}\n\n`);
      output?.close();
    }

    produce({ emit, startHeartbeats }).then(
      () => end(),
      (error: unknown) => end(ProxyError.from(error)),
    );
  });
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
