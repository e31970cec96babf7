import { pause, whenAborted } from '../common/abort.ts';
import type { ModelErrorCode, ModelRequest } from '../agent/model.ts';

export interface ScriptedCall {
  name: string;
  /** A string is sent as it is, so it can be malformed. Default: `{}`. */
  args?: unknown;
  id?: string;
}

export interface ScriptedReply {
  text?: string;
  reasoning?: string;
  calls?: ScriptedCall[];
  /** Ends the turn as a token limit would. The last call, if any, is cut off. */
  cutOff?: 'length' | 'content_filter';
  /** Fails, after anything else in the turn has streamed. */
  error?: { code: ModelErrorCode; message?: string };
  /** Keeps the turn open, after it has streamed, until this settles or the request is aborted. */
  hold?: Promise<unknown>;
  /** A pause before each word and each call, for demonstrations. */
  delayMs?: number;
}

/** A string is a reply of that text. A function decides from the request. */
export type ScriptedTurn =
  string | ScriptedReply | ((request: ModelRequest) => string | ScriptedReply | Promise<string | ScriptedReply>);

/** One piece of a streamed turn, as a Chat Completions delta. */
export interface Piece {
  content?: string;
  reasoning?: string;
  tool_calls?: [{ index: number; id: string; type: 'function'; function: { name: string; arguments: string } }];
}

/** Plays a reply piece by piece. `number` makes its default call ids unique. */
export async function* play(reply: ScriptedReply, number: number, signal: AbortSignal): AsyncGenerator<Piece> {
  const { text = '', reasoning = '', calls = [], cutOff, hold, delayMs } = reply;
  const pieces: Piece[] = [
    ...words(reasoning).map((word) => ({ reasoning: word })),
    ...words(text).map((word) => ({ content: word })),
    ...calls.map(({ name, args = {}, id }, index): Piece => {
      const json = typeof args === 'string' ? args : JSON.stringify(args);
      const sent = cutOff && index === calls.length - 1 ? json.slice(0, -1) : json;
      const call = { index, id: id ?? `call_${number}_${index}`, function: { name, arguments: sent } };
      return { tool_calls: [{ ...call, type: 'function' }] };
    }),
  ];
  for (const piece of pieces) {
    if (delayMs) await pause(delayMs);
    signal.throwIfAborted();
    yield piece;
  }
  if (hold) await Promise.race([hold, whenAborted(signal)]);
  signal.throwIfAborted();
}

function words(text: string): string[] {
  return text.match(/\s*\S+|\s+/g) ?? [];
}
