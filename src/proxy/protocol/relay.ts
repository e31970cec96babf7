import type { Chunk, Emit, Usage } from './chunk.ts';
import { Outbox } from './outbox.ts';
import { ProxyError } from './proxy-error.ts';

/** Well inside the minute after which the widget, and many reverse proxies, give up on a silent response. */
const HEARTBEAT_MS = 15_000;
const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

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
  let resume: (() => void) | undefined;
  const wake = (): void => resume?.();
  const outbox = new Outbox(wake, () => stopper.abort());
  signal.addEventListener('abort', wake);

  return new Promise((respond) => {
    let heartbeat: ReturnType<typeof setInterval> | undefined;
    let hasResponded = false;

    function send(text: string): void {
      outbox.write(text);
      if (!hasResponded) respond(new Response(outbox.body, { headers: HEADERS }));
      hasResponded = true;
    }

    function emit(chunk: Chunk): Promise<void> | void {
      signal.throwIfAborted();
      send(toEvent(chunk));
      if (outbox.isFull) return new Promise((resolve) => (resume = resolve));
    }

    function startHeartbeats(): void {
      heartbeat = setInterval(() => outbox.isFull || send(':\n\n'), HEARTBEAT_MS);
    }

    function end(error?: ProxyError): void {
      clearInterval(heartbeat);
      if (error && !hasResponded) return respond(error.toResponse());
      send(`data: ${error ? JSON.stringify(error) : '[DONE]'}\n\n`);
      outbox.close();
    }

    produce({ emit, startHeartbeats }).then(
      () => end(),
      (error: unknown) => end(ProxyError.from(error)),
    );
  });
}

/** Written by hand around the parts that vary, because this runs for every token. */
function toEvent({ delta = {}, finishReason, usage }: Chunk): string {
  const ending = finishReason == null ? 'null' : JSON.stringify(finishReason);
  const choice = `{"index":0,"delta":${JSON.stringify(delta)},"finish_reason":${ending}}`;
  return `data: {"object":"chat.completion.chunk","choices":[${choice}]${usage ? usageField(usage) : ''}}\n\n`;
}

function usageField({ inputTokens, outputTokens }: Usage): string {
  const usage = {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
  return `,"usage":${JSON.stringify(usage)}`;
}
