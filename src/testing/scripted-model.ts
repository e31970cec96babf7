import { ModelError, type Model, type ModelRequest, type Reply } from '../agent/model.ts';
import { play, type ScriptedReply, type ScriptedTurn } from './script.ts';

export interface ScriptedModel extends Model {
  /** Every request so far. */
  readonly requests: ModelRequest[];
  /** The turns not yet played. Push to add more. */
  readonly turns: ScriptedTurn[];
  /** Plays the same script as a streaming Chat Completions endpoint with no policy. */
  fetch(request: Request): Promise<Response>;
  /** Throws if a turn was never asked for, or a request came after the last one. */
  verify(): void;
}

/** A stand-in for a model, for tests: it plays the given turns in order, whatever it is asked. */
export function scriptedModel(script: readonly ScriptedTurn[] = []): ScriptedModel {
  const turns = [...script];
  const requests: ModelRequest[] = [];
  let unexpected = 0;

  const next = async (request: ModelRequest): Promise<ScriptedReply> => {
    requests.push(request);
    const turn = turns.shift();
    if (turn === undefined) {
      unexpected++;
      return { error: { code: 'misconfigured', message: `The script has no turn for request ${requests.length}.` } };
    }
    const reply = typeof turn === 'function' ? await turn(request) : turn;
    return typeof reply === 'string' ? { text: reply } : reply;
  };

  return {
    requests,
    turns,
    async respond(request, { signal, onProgress }) {
      const scripted = await next(JSON.parse(JSON.stringify(request)) as ModelRequest);
      const { calls = [], cutOff, error } = scripted;
      const reply: Reply = { text: '', reasoning: '', calls: [] };
      for await (const { content = '', reasoning = '', tool_calls: [call] = [] } of play(
        scripted,
        requests.length,
        signal,
      )) {
        reply.text += content;
        reply.reasoning += reasoning;
        if (call)
          reply.calls.push({ id: call.id, ...call.function, complete: !cutOff || call.index < calls.length - 1 });
        onProgress(reply);
      }
      if (error) throw new ModelError(error.code, error.message ?? error.code);
      return { ...reply, cutOff };
    },
    async fetch(request) {
      if (request.method !== 'POST') return new Response(null, { status: 204 });
      const scripted = await next((await request.json()) as ModelRequest);
      const events = toEvents(scripted, requests.length, request.signal);
      const body = new ReadableStream<string>({
        async pull(controller) {
          const { done, value } = await events.next();
          if (done) controller.close();
          else controller.enqueue(`data: ${value}\n\n`);
        },
      });
      return new Response(body.pipeThrough(new TextEncoderStream()), {
        headers: { 'content-type': 'text/event-stream' },
      });
    },
    verify() {
      if (unexpected) throw new Error(`${unexpected} request(s) came after the script had ended.`);
      if (turns.length) throw new Error(`${turns.length} scripted turn(s) were never asked for.`);
    },
  };
}

async function* toEvents(reply: ScriptedReply, number: number, signal: AbortSignal): AsyncGenerator<string> {
  const chunk = (delta: object, reason?: string): string =>
    JSON.stringify({ choices: [{ index: 0, delta, finish_reason: reason }] });
  yield chunk({ role: 'assistant' });
  try {
    for await (const piece of play(reply, number, signal)) yield chunk(piece);
  } catch (error) {
    if (signal.aborted) return;
    throw error;
  }
  if (reply.error) return yield JSON.stringify({ error: { message: reply.error.code, ...reply.error } });
  yield chunk({}, reply.cutOff ?? (reply.calls?.length ? 'tool_calls' : 'stop'));
  yield '[DONE]';
}
