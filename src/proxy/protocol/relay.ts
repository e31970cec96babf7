import type { Chunk, Emit } from './chunk.ts';
import { ProxyError } from './proxy-error.ts';

/** Well inside the minute after which reverse proxies commonly drop a silent response. */
const HEARTBEAT_MS = 15_000;
/** Events that may wait for a slow reader before the upstream is made to. */
const BACKLOG = 16;
const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};
const encoder = new TextEncoder();

/**
 * Streams what `produce` emits as Chat Completions events. The response waits for the first chunk, so that a refusal
 * before it can have an HTTP status. A reader who leaves aborts `stopper`.
 */
export function relay(produce: (emit: Emit) => Promise<void>, stopper: AbortController): Promise<Response> {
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

    function emit(chunk: Chunk): Promise<void> | void {
      signal.throwIfAborted();
      write(toEvent(chunk));
      if (!heartbeat) {
        heartbeat = setInterval(() => isFull() || write(':\n\n'), HEARTBEAT_MS);
        respond(new Response(body, { headers: HEADERS }));
      }
      if (isFull()) return new Promise((resolve) => (resume = resolve));
    }

    function end(error?: ProxyError): void {
      if (error && !heartbeat) return respond(error.toResponse());
      clearInterval(heartbeat);
      write(`data: ${error ? JSON.stringify(error) : '[DONE]'}\n\n`);
      output?.close();
    }

    produce(emit).then(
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
