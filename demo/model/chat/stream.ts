import type { Turn } from './respond.ts';
import { describeFailure, finishReason, toolCalls, usageOf } from './wire.ts';

interface StreamOptions {
  /** The fields that every chunk repeats. */
  head: object;
  includeUsage: boolean;
  answer: (onText: (text: string) => void) => Promise<Turn>;
}

/** Reading a prompt, or waiting in the queue, can be silent for longer than the minute after which the widget gives up. */
const HEARTBEAT_MS = 15_000;

/**
 * Streams a turn as server-sent events. The response waits for the first event or heartbeat, so that a failure
 * before it, such as an overflow, rejects and can have a status of its own.
 */
export function streamTurn({ head, includeUsage, answer }: StreamOptions): Promise<Response> {
  return new Promise((resolve, reject) => {
    const { readable, writable } = new TextEncoderStream();
    const writer = writable.getWriter();
    let hasStarted = false;

    function write(text: string): void {
      // Writing fails only when the client has left, and the request's signal then ends the turn.
      writer.write(`${text}\n\n`).catch(() => {});
    }

    function start(): void {
      if (hasStarted) return;
      hasStarted = true;
      resolve(new Response(readable, { headers: { 'content-type': 'text/event-stream' } }));
      sendDelta({ role: 'assistant' });
    }

    const heartbeat = setInterval(() => {
      start();
      write(':');
    }, HEARTBEAT_MS);
    const send = (data: string): void => write(`data: ${data}`);
    const sendChunk = (fields: object): void =>
      send(JSON.stringify({ ...head, object: 'chat.completion.chunk', ...fields }));

    function sendDelta(delta: object, reason: string | null = null): void {
      start();
      sendChunk({ choices: [{ index: 0, delta, finish_reason: reason }] });
    }

    function finish(turn: Turn): void {
      for (const call of toolCalls(turn) ?? []) sendDelta({ tool_calls: [call] });
      sendDelta({}, finishReason(turn));
      if (includeUsage) sendChunk({ choices: [], usage: usageOf(turn) });
      send('[DONE]');
    }

    function fail(error: Error): void {
      if (hasStarted) send(JSON.stringify(describeFailure(error).body));
      else reject(error);
    }

    void answer((content) => sendDelta({ content }))
      .then(finish, fail)
      .finally(() => {
        clearInterval(heartbeat);
        writer.close().catch(() => {});
      });
  });
}
