import { anySignal } from '../../common/abort.ts';
import { ANSWER_TOOL, BUILT_IN_CAPABILITIES } from '../../policy/capabilities.ts';
import type { Access } from '../../policy/access.ts';
import type { ActiveRun } from '../active-run.ts';
import type { ToolCall } from '../api.ts';
import type { Question, ResultFact } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import { inventoryOf } from '../prompt/inventory.ts';
import { effectsOf, isUncertain } from '../journal/effects.ts';
import type { Clearance } from './approvals.ts';
import { execute } from './execute.ts';
import { failure, hasCard, resultOf, VOID_RESULT } from './results.ts';
import { repetitionOf } from './repeats.ts';
import { summaryOf, toolsAreOff, type CallRecord } from '../journal/run.ts';
import { loadExtras } from '../load-extras.ts';
import { ModelError } from '../model.ts';
import { hasSecrets, intentContext, readCallArguments } from './call-arguments.ts';
import { ToolError, type Tool } from '../tools/tool.ts';
import { capabilityOf } from '../tools/toolbox.ts';

const MAX_REPEATS = 2;
/** A tool that returns nothing gives no sign of whether repeating it achieves anything, so it is given more room. */
const MAX_VOID_REPEATS = 5;
const REPEATED =
  'You have made this same call already and nothing has changed. Use its result, do something else, or answer.';

/**
 * The one way from a model's call to a tool. Resolves to the call's result, to the question that the visitor must
 * answer first, or to nothing if another tab has claimed the call.
 */
export async function passGate(
  active: ActiveRun,
  record: CallRecord,
  abandoned?: AbortSignal,
): Promise<ResultFact | Question | undefined> {
  const { services, journal } = active;
  const signal = anySignal(abandoned ? [active.signal, abandoned] : [active.signal]);
  const callId = record.call.id;
  let summary = summaryOf(record);
  try {
    if (record.started) return await (await loadExtras()).recover(services, journal, record);
    if (record.answer?.type === 'reply')
      return { ...(await (await loadExtras()).resultOfReply(services, journal, record, record.answer.value)), summary };
    const clearance = await clear(active, record);
    const { tool, call } = clearance;
    summary = clearance.summary;
    const { count, results, declined } = repetitionOf(record, journal.run!);
    // A read is harmless, so it runs once more to see whether anything has changed.
    const limit = tool.readOnly ? MAX_REPEATS + 1 : results.has(VOID_RESULT) ? MAX_VOID_REPEATS : MAX_REPEATS;
    if (declined || count >= limit) throw new ToolError('repeated', REPEATED);
    await consultHook(active, call);
    const question =
      mayNeedApproval(journal, clearance) && (await (await loadExtras()).approvalFor(active, record, clearance));
    if (question) return question;

    signal.throwIfAborted();
    const args = hasSecrets(tool, record) ? (await loadExtras()).parseExactJson(record.arguments) : call.args;
    if (!services.emit('tool-call', { ...call, args })) throw vetoed();
    if (tool.answerSchema) return await (await loadExtras()).askFor(record, clearance);
    // Loaded before the tool runs, so that a failed download cannot make a write that ran look as if it had failed.
    const makeResult = hasCard(services, tool) ? (await loadExtras()).resultWithData : resultOf;
    const mustStayRoutine = clearance.approved.length
      ? (await loadExtras()).routineLimit(journal, record, clearance)
      : undefined;
    if (!tool.readOnly && !(await active.claim(callId, summary))) return;
    const access = await checkAgain(active, clearance);
    const allows = (capability: string): boolean =>
      clearance.approved.includes(capability) || access.judge(capability).verdict === 'allow';
    const progress = (value: unknown): void => active.showProgress(callId, value);
    const result = await execute(
      services,
      tool,
      call,
      { signal, allows, progress, mustStayRoutine, ...intentContext(active) },
      makeResult,
    );
    if (tool.readOnly && count >= MAX_REPEATS && results.has(result.content)) throw new ToolError('repeated', REPEATED);
    return { ...result, summary };
  } catch (error) {
    // Our own code did not download. That is no verdict on the call, so it fails the run, which can be retried.
    if (error instanceof ModelError) throw error;
    return { ...failure(callId, error), summary };
  }
}

async function lookUp(active: ActiveRun, { call: { name } }: CallRecord): Promise<{ tool: Tool; own: boolean }> {
  const { all, offered, own } = await inventoryOf(active);
  const tool = [...own, ...all].find((candidate) => candidate.name === name);
  if (tool) return { tool, own: own.includes(tool) };
  const capability = BUILT_IN_CAPABILITIES.get(name);
  if (capability && (await active.services.access()).judge(capability).verdict === 'deny') throw forbidden(capability);
  const names = offered.map((other) => other.name).join(', ');
  throw new ToolError('unknown_tool', `There is no tool named "${name}". The tools are: ${names || 'none'}.`);
}

async function clear(active: ActiveRun, record: CallRecord): Promise<Clearance> {
  const { services, journal } = active;
  const { call, answer } = record;
  if (answer?.type === 'decision' && !answer.approved) {
    const reason = answer.reason ? ` Their reason: ${answer.reason}` : '';
    throw new ToolError('declined', `The visitor declined, so this was not done. Do not try it again.${reason}`);
  }
  if (call.truncated) {
    throw new ToolError('invalid_arguments', 'The call was cut off and did not run. Send it again, shorter.');
  }
  if (call.name !== ANSWER_TOOL && toolsAreOff(journal.run!)) {
    throw new ToolError('forbidden', 'Tools are off for this message. Answer without them.');
  }
  const { tool, own } = await lookUp(active, record);
  if (tool.sequential && followsFailure(journal, call.id)) {
    throw new ToolError('failed', 'Not run, because a call before it failed.');
  }
  const access = await services.access();
  const capabilities: string[] = [];
  const need = (capability: string): void => {
    const { verdict, rule } = access.judge(capability);
    const ruling = { capability, verdict, rule: rule && `${rule.host}: ${rule.capability}` };
    services.emit('policy', { ...active.ids, callId: call.id, name: call.name, ...ruling });
    if (verdict === 'deny') throw forbidden(capability);
    capabilities.push(capability);
  };
  if (!own) need(capabilityOf(tool));
  const args = await readCallArguments(active, tool, record);
  const allows = (capability: string): boolean => access.judge(capability).verdict === 'allow';
  const intent = (await tool.intent?.(args, { ...intentContext(active), allows })) ?? {};
  intent.capabilities?.forEach(need);
  const approved = capabilities.filter((capability) => access.judge(capability).verdict === 'ask');
  return { ...intent, tool, call: { ...active.ids, callId: call.id, name: call.name, args }, capabilities, approved };
}

function followsFailure({ run }: Journal, callId: string): boolean {
  const calls = run!.steps.at(-1)?.calls ?? [];
  const position = calls.findIndex(({ call }) => call.id === callId);
  return calls.some(({ call, result }, index) => index < position && !call.readOnly && result?.error);
}

async function consultHook({ services }: ActiveRun, call: ToolCall): Promise<void> {
  const verdict = await services.options().hooks?.beforeCall?.(call);
  if (verdict === false || typeof verdict === 'string') throw vetoed(verdict || undefined);
}

function mayNeedApproval(journal: Journal, { tool, approved, confirm }: Clearance): boolean {
  const mayRepeat = !tool.readOnly && effectsOf(journal).some((effect) => !effect.onPath || isUncertain(effect));
  return !!(mayRepeat || tool.destructive || confirm || approved.length);
}

/** Hooks and the claim take time, in which the site may have changed its mind. */
async function checkAgain({ services }: ActiveRun, { capabilities, approved }: Clearance): Promise<Access> {
  const access = await services.access();
  for (const capability of capabilities) {
    const { verdict } = access.judge(capability);
    if (verdict === 'deny' || (verdict === 'ask' && !approved.includes(capability))) throw forbidden(capability);
  }
  return access;
}

function forbidden(capability: string): ToolError {
  return new ToolError('forbidden', `This site does not allow "${capability}". Do not try again; tell the visitor.`);
}

function vetoed(reason = 'The site refused this call. Do not try it again.'): ToolError {
  return new ToolError('forbidden', reason);
}
