import type { PromptMessage } from './engine.ts';
import type { Tool } from './request.ts';
import { parseJson, type AnsweredCall, type Call, type Run, type Thread } from './thread.ts';

/** The model is trained to call something, so "no call" has to be a tool that it can pick. */
export const REPLY_TOOL: Tool = {
  name: 'talk_to_user',
  description: 'Reply in words. Use it for greetings, thanks, small talk and general questions.',
  parameters: { type: 'object', properties: {} },
};

/** It comes before anything that varies, so it can be read while the model loads. */
export const DECIDE_PREAMBLE = `You are an expert in composing functions. You are given a question and a set of possible functions. Based on the question, you will need to make one or more function/tool calls to achieve the purpose.

The output MUST strictly adhere to the following format, and NO other text MUST be included.
<tool_call>[
{"name": "func_name1", "arguments": {"argument1": "value1", "argument2": "value2"}},
... (more tool calls as required)
]</tool_call>

Make only the calls that were asked for. Examples, with other tools:
Good evening!
<tool_call>[{"name": "talk_to_user", "arguments": {}}]</tool_call>
Book 4 window seats
<tool_call>[{"name": "book", "arguments": {"item": "window seat", "count": 4}}]</tool_call>
Why is the sky blue?
<tool_call>[{"name": "talk_to_user", "arguments": {}}]</tool_call>
How long is the song Yesterday?
<tool_call>[{"name": "search_songs", "arguments": {"query": "Yesterday"}}]</tool_call>
Turn on the kitchen light
<tool_call>[{"name": "read_devices", "arguments": {}}, {"name": "turn_on", "arguments": {"ref": "Kitchen light"}}]</tool_call>

You have access to the following tools:`;

/** Keywords that cost tokens and tell the model nothing that the grammar does not enforce. */
const SILENT_KEYWORDS = new Set(['$schema', 'additionalProperties', 'minLength', 'maxLength']);

/** Asks for the calls that are still needed. Results come before the request: shown as turns
 * of a conversation, they have the model copy its last call. */
export function decidePrompt({ instructions, runs }: Thread, tools: Tool[]): PromptMessage[] {
  const system = `${DECIDE_PREAMBLE}\n<tools>${spaced([...tools, REPLY_TOOL], omitNoise)}</tools>\n\n${instructions}`;
  return [
    { role: 'system', text: system.trim() },
    ...runs.flatMap((run, index) => runMessages(run, index < runs.length - 1)),
  ];
}

/** The model's answer so far: whole calls, and then the opening of another, up to its name. */
export function openCall(calls: Call[]): string {
  return `${writeCalls(calls)}${calls.length > 0 ? ', ' : ''}{"name": "`;
}

function runMessages({ request, steps }: Run, isOver: boolean): PromptMessage[] {
  const calls = steps.flat();
  const question: PromptMessage = {
    role: 'user',
    text: [...calls.map(writeResult), request].join('\n\n'),
  };
  if (!isOver) return [question];
  const made = calls.length > 0 ? calls : [{ name: REPLY_TOOL.name, arguments: '{}' }];
  return [question, { role: 'assistant', text: `${writeCalls(made)}]</tool_call>` }];
}

function writeResult({ name, result, error }: AnsweredCall): string {
  return error ? `${name} failed: ${error.message}` : `Result of ${name}:\n${result}`;
}

/** A list of calls, still open. */
export function writeCalls(calls: Call[]): string {
  return `<tool_call>[${calls.map(writeCall).join(', ')}`;
}

function writeCall(call: Call): string {
  return `{"name": "${call.name}", "arguments": ${spaced(parseJson(call.arguments))}}`;
}

/** JSON spaced as the grammar spaces it, so that a call which comes back is still in the cache. */
function spaced(value: unknown, replacer?: typeof omitNoise): string {
  return JSON.stringify(value, replacer, 1).replaceAll(/,\n */g, ', ').replaceAll(/\n */g, '');
}

function omitNoise(key: string, value: unknown): unknown {
  const isSilent = SILENT_KEYWORDS.has(key) && typeof value !== 'object';
  // zod bounds every integer by the largest safe one.
  const isUnbounded = typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER;
  return isSilent || isUnbounded ? undefined : value;
}
