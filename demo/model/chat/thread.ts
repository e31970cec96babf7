import { z } from 'zod';
import type { Message } from './request.ts';

export interface Call {
  name: string;
  /** JSON text. */
  arguments: string;
}

export interface AnsweredCall extends Call {
  result: string;
  error?: z.output<typeof errorSchema>;
}

/** One message from the user, the steps of calls made for it, and the reply if there is one. */
export interface Run {
  request: string;
  steps: AnsweredCall[][];
  reply: string;
}

export interface Thread {
  instructions: string;
  runs: Run[];
}

const errorSchema = z.object({
  is_error: z.literal(true),
  code: z.string().default('failed'),
  message: z.string().default(''),
});

export function toThread(messages: Message[]): Thread {
  const instructions: string[] = [];
  const runs: Run[] = [];
  let unanswered: { id: string; call: AnsweredCall }[] = [];

  function startRun(request: string): Run {
    runs.push({ request, steps: [], reply: '' });
    return runs.at(-1)!;
  }

  for (const message of messages) {
    const run = runs.at(-1);
    if (message.role === 'user') {
      startRun(message.content);
    } else if (message.role === 'assistant') {
      unanswered = (message.tool_calls ?? []).map(({ id, function: call }) => ({
        id,
        call: { ...call, result: '' },
      }));
      const current = run ?? startRun('');
      if (unanswered.length > 0) current.steps.push(unanswered.map(({ call }) => call));
      else current.reply = message.content;
    } else if (message.role === 'tool') {
      const index = unanswered.findIndex(({ id }) => id === message.tool_call_id);
      if (index < 0) continue;
      const { call } = unanswered.splice(index, 1)[0]!;
      call.result = message.content;
      // A note may follow the error, after a blank line.
      call.error = errorSchema.safeParse(parseJson(message.content.split('\n\n')[0]!)).data;
    } else {
      instructions.push(message.content);
    }
  }
  if (runs.length === 0) startRun('');
  return { instructions: instructions.join('\n\n'), runs };
}

/** The value in JSON text, or the text itself when it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
