import { isDeepStrictEqual } from 'node:util';
import { callList, type CallList } from './call-list.ts';
import type { Generate } from './engine.ts';
import { isLookUp } from './look-up.ts';
import { labelsIn, refTakers, withLabels, withRefs, type Labels } from './refs.ts';
import type { ChatRequest, Tool } from './request.ts';
import { parseJson, type Call, type Run, type Thread } from './thread.ts';

const MAX_CALLS = 6;
/** Errors that no other call should work around. */
const FINAL_ERRORS = new Set(['declined', 'forbidden', 'repeated', 'stopped', 'outcome_unknown']);

/** The calls that the last run still needs. None means that it is time to reply. */
export async function decide(
  { tools, tool_choice, parallel_tool_calls }: ChatRequest,
  thread: Thread,
  generate: Generate,
): Promise<Call[]> {
  const choice = tool_choice ?? 'auto';
  if (tools.length === 0 || choice === 'none') return [];
  const run = thread.runs.at(-1)!;
  const answered = run.steps.flat();
  const labels = labelsIn(run, tools);
  const written = answered.filter(({ error }) => !error).map((call) => withLabels(call, labels));
  const list = callList(generate, thread, tools);

  if (choice === 'auto' && answered.length > 0) {
    if (answered.some(({ error }) => error && FINAL_ERRORS.has(error.code))) return [];
    const unanswered = { ...thread, runs: thread.runs.with(-1, { ...run, steps: [] }) };
    const goesOn =
      run.steps.at(-1)!.some(({ error }) => error) ||
      (await plannedMore(callList(generate, unanswered, tools), run, tools)) ||
      (await list.goesOn(written));
    if (!goesOn) return [];
  }

  const isNamed = typeof choice === 'object';
  const offered = isNamed ? tools.filter(({ name }) => name === choice.function.name) : usable(tools, labels, run);
  const limit = isNamed || parallel_tool_calls === false ? 1 : MAX_CALLS;
  const calls: Call[] = [];
  while (calls.length < limit) {
    const isForced = choice !== 'auto' && calls.length === 0;
    // Kept from the tool that it wants next, the model would call another whose name starts alike.
    const tool = await list.nextTool(written, calls.length > 0 ? tools : offered, !isForced);
    if (!tool || !offered.includes(tool) || mustWait(tool, calls)) break;
    const next = await list.nextCall(written, tool, [...labels.values()]);
    if (!next) break;
    const call = withRefs(next.call, labels);
    if (!isForced && isRepeat(call, [...answered, ...calls])) break;
    calls.push(call);
    written.push(next.call);
    if (next.isLast) break;
  }
  return calls;
}

/**
 * Whether a run's opening look-up was only a means to an end. With a result in view the model
 * tends to think itself finished, so it is asked what it would have done without one.
 */
async function plannedMore(list: CallList, { steps }: Run, tools: Tool[]): Promise<boolean> {
  const [first = [], second] = steps;
  if (second || !first.every(isLookUp)) return false;
  const takers = refTakers(tools);
  if (takers.length > 0) {
    const wanted = await list.nextTool([], tools, true);
    if (wanted && takers.includes(wanted)) return true;
  }
  return list.goesOn(first);
}

function usable(tools: Tool[], labels: Labels, { steps }: Run): Tool[] {
  // A tool that has just taken a list has had its chance, and the model would only pick it again.
  const last = steps.at(-1)?.at(-1);
  const tookList = last && !last.error && Object.values(argumentsOf(last)).some(Array.isArray);
  const waiting = labels.size > 0 ? [] : refTakers(tools);
  const fit = tools.filter((tool) => !waiting.includes(tool) && !(tookList && tool.name === last.name));
  return fit.length > 0 ? fit : tools;
}

/** What follows a look-up usually depends on its result, and would be a guess without it. */
function mustWait(tool: Tool, calls: Call[]): boolean {
  return !isLookUp(tool) && calls.some(isLookUp);
}

/** A small model often lists again what it has done. Only a look-up after a change is new. */
function isRepeat(call: Call, earlier: Call[]): boolean {
  const since = isLookUp(call) ? earlier.findLastIndex((other) => !isLookUp(other)) + 1 : 0;
  return earlier
    .slice(since)
    .some((other) => other.name === call.name && isDeepStrictEqual(argumentsOf(other), argumentsOf(call)));
}

function argumentsOf(call: Call): object {
  return Object(parseJson(call.arguments));
}
