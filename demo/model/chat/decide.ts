import { isDeepStrictEqual } from 'node:util';
import { decidePrompt, openCall, REPLY_TOOL, writeCalls } from './decide-prompt.ts';
import type { Generated, Generation, PromptMessage } from './engine.ts';
import { choiceGrammar, jsonGrammar } from './grammar.ts';
import { labelsIn, needsRef, withLabels, withRefs, type Labels } from './refs.ts';
import type { ChatRequest, Tool } from './request.ts';
import { parseJson, type Call, type Thread } from './thread.ts';

export type Generate = (generation: Omit<Generation, 'maxTokens' | 'temperature' | 'signal'>) => Promise<Generated>;

/** Continues the list of calls from `prefill`, as far as the grammar goes. */
type Continue = (prefill: string, grammar: string) => Promise<string | undefined>;

const MAX_CALLS = 6;
/** Errors that no other call should work around. */
const FINAL_ERRORS = new Set(['declined', 'forbidden', 'repeated', 'stopped', 'outcome_unknown']);
const LOOK_UP = /(^|[_.-])(search|find|get|list|read|view|look)/;

/**
 * The calls that the last run still needs; none means that it is time to reply.
 *
 * The model writes one list of calls for the whole run. It is handed the calls that it has made,
 * and either closes the list or adds to it. It writes only names and arguments: what lies between
 * them is handed to it too, as reading is quicker than writing.
 */
export async function decide(
  { tools, tool_choice, parallel_tool_calls }: ChatRequest,
  thread: Thread,
  generate: Generate,
): Promise<Call[]> {
  const choice = tool_choice ?? 'auto';
  const run = thread.runs.at(-1)!;
  const answered = run.steps.flat();
  const wasRefused = answered.some(({ error }) => error && FINAL_ERRORS.has(error.code));
  if (tools.length === 0 || choice === 'none' || (choice === 'auto' && wasRefused)) return [];

  const next = continuer(generate, decidePrompt(thread, tools));
  const labels = labelsIn(run);
  const written = answered.filter(({ error }) => !error).map((call) => withLabels(call, labels));
  const hasFailed = run.steps.at(-1)?.some(({ error }) => error);
  if (choice === 'auto' && written.length > 0 && !hasFailed) {
    if (!(await wantsAnother(next, written))) return [];
  }

  const isNamed = typeof choice === 'object';
  const offered = isNamed ? tools.filter(({ name }) => name === choice.function.name) : usable(tools, labels);
  const limit = isNamed || parallel_tool_calls === false ? 1 : MAX_CALLS;
  const calls: Call[] = [];
  while (calls.length < limit) {
    const isForced = choice !== 'auto' && calls.length === 0;
    const tool = await pickTool(next, written, offered, isForced);
    if (!tool || mustWait(tool, calls)) break;
    const { call, isLast } = await writeArguments(next, written, tool, labels);
    if (!call) break;
    const made = withRefs(call, labels);
    if (!isForced && isRepeat(made, [...answered, ...calls])) break;
    calls.push(made);
    written.push(call);
    if (isLast) break;
  }
  return calls;
}

function continuer(generate: Generate, messages: PromptMessage[]): Continue {
  return async (prefill, grammar) => {
    const { text, truncated } = await generate({ purpose: 'decide', messages, prefill, grammar });
    return truncated ? undefined : text;
  };
}

async function wantsAnother(next: Continue, written: Call[]): Promise<boolean> {
  // Closing marks merge into one token with what follows them, so the model writes them too.
  const list = writeCalls(written);
  const tail = /[ "{}[\]]*$/.exec(list)![0];
  const ending = await next(list.slice(0, -tail.length), choiceGrammar([`${tail}]`, `${tail},`]));
  return ending?.endsWith(',') ?? false;
}

/** A tool that needs a ref waits until one has been shown, if another tool might show it. */
function usable(tools: Tool[], labels: Labels): Tool[] {
  return labels.size > 0 || tools.every(needsRef) ? tools : tools.filter((tool) => !needsRef(tool));
}

async function pickTool(next: Continue, written: Call[], tools: Tool[], isForced: boolean): Promise<Tool | undefined> {
  const choices = (isForced ? tools : [...tools, REPLY_TOOL]).map(({ name }) => `${name}",`);
  const picked = await next(openCall(written), choiceGrammar(choices));
  return tools.find(({ name }) => `${name}",` === picked);
}

async function writeArguments(
  next: Continue,
  written: Call[],
  { name, parameters }: Tool,
  labels: Labels,
): Promise<{ call?: Call; isLast?: boolean }> {
  const text = await next(
    `${openCall(written)}${name}", "arguments":`,
    jsonGrammar(parameters, { before: ' ', endings: ['}]', '},'], refs: [...labels.values()] }),
  );
  return text ? { call: { name, arguments: text.slice(1, -2) }, isLast: text.endsWith(']') } : {};
}

/** What follows a look-up usually depends on its result, and would be a guess without it. */
function mustWait(tool: Tool, calls: Call[]): boolean {
  return calls.some(({ name }) => name !== tool.name && LOOK_UP.test(name));
}

/** A small model that is asked what is left to do often lists again what it has done. */
function isRepeat(call: Call, earlier: Call[]): boolean {
  const values = parseJson(call.arguments);
  return earlier.some((other) => other.name === call.name && isDeepStrictEqual(parseJson(other.arguments), values));
}
