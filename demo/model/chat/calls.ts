// The call format that the model's template asks for.
import { z } from 'zod';
import type { Form } from './grammar.ts';
import type { Tool } from './request.ts';

export interface Call {
  name: string;
  /** JSON text. */
  arguments: string;
}

export const CALL_START = '<tool_call>';
const CALL_END = '</tool_call>';
const WRITTEN_CALL = /<tool_call>(.*?)(?:<\/tool_call>|$)/gs;

const callSchema = z.object({ name: z.string(), arguments: z.looseObject({}).default({}) });

export function writeCall({ name, arguments: json }: Call): string {
  return `${opening(name)}${json}}\n${CALL_END}`;
}

/** What a forced call of this tool must look like. */
export function callForm({ name, parameters }: Tool): Form {
  return { before: opening(name), schema: parameters, after: `}\n${CALL_END}` };
}

/** The calls in an answer. If any is malformed there are none, and the answer is only text. */
export function readCalls(answer: string): Call[] {
  try {
    return [...answer.matchAll(WRITTEN_CALL)].map(([, json]) => {
      const call = callSchema.parse(JSON.parse(json!));
      return { name: call.name, arguments: spaced(call.arguments) };
    });
  } catch {
    return [];
  }
}

function opening(name: string): string {
  return `${CALL_START}\n{"name": ${JSON.stringify(name)}, "arguments": `;
}

/** JSON spaced as the model spaces it, so that a call which comes back is still in the cache. */
function spaced(value: unknown): string {
  return JSON.stringify(value, null, 1).replaceAll(/,\n */g, ', ').replaceAll(/\n */g, '');
}
