import { BUILT_IN_CAPABILITIES } from '../../policy/capabilities.ts';
import type { ActiveRun } from '../active-run.ts';
import type { ToolCall } from '../api.ts';
import type { ApprovalFact, DecisionFact, Fact } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import { isRunApproved, openCalls, type CallRecord } from '../journal/run.ts';
import type { Services } from '../services.ts';
import { toJsonSchema } from '../tools/schema/schema.ts';
import type { Intent, Tool, ToolContext } from '../tools/tool.ts';
import { capabilityOf } from '../tools/toolbox.ts';
import { storeAnswer } from './answers.ts';
import { riskOfRepeat } from './risk-of-repeat.ts';
import { argumentsFor, maskSecrets } from './secrets.ts';

/** A call that has passed every check so far. */
export interface Clearance extends Intent {
  tool: Tool;
  call: ToolCall;
  /** Empty for the loop's own tools. */
  capabilities: string[];
  /** Those that the visitor, and not the allowlist, let through. */
  approved: string[];
}

/** The approval to ask the visitor for, or nothing if none is needed or they have given it for this very call. */
export async function approvalFor(
  active: ActiveRun,
  record: CallRecord,
  clearance: Clearance,
): Promise<ApprovalFact | undefined> {
  const { call, arguments: text, question, answer } = record;
  const { tool, summary, target, changes, capabilities } = clearance;
  // The question has moved on, so the approval was given.
  if (question?.type === 'ask' || answer?.type === 'reply') return;
  const risk = tool.readOnly ? undefined : riskOfRepeat(record, active.journal);
  const reason = risk ?? (await reasonToAsk(active, clearance));
  const routine = !!clearance.routine && !risk && !tool.destructive && !clearance.confirm;
  // A call that has been asked about runs only as it was shown.
  if (!reason || (routine && !question && isRunApproved(active.journal))) return;

  const shown = { description: tool.description, capabilities, parameters: await toJsonSchema(tool.inputSchema) };
  const isSame = (before: unknown, now: unknown): boolean => JSON.stringify(before) === JSON.stringify(now);
  const sameTarget = question?.target === target;
  const asShown = sameTarget && question?.summary === summary && isSame(question?.changes, changes);
  // The visitor's own edit explains new words, unless the call may now point at something else on the page.
  const asEdited = answer?.arguments !== undefined && (!tool.highlight || (!!target && sameTarget));
  if (answer?.approved && isSame(question?.tool, shown) && (asShown || asEdited)) return;
  return { type: 'approval', callId: call.id, arguments: text, reason, summary, target, changes, routine, tool: shown };
}

/** The `mustStayRoutine` of a call that is about to run. */
export function routineLimit(
  journal: Journal,
  { call: { id }, answer }: CallRecord,
  { routine }: Clearance,
): ToolContext['mustStayRoutine'] {
  const isForRun = (fact: Fact): boolean => fact.type === 'decision' && !!fact.forRun;
  if (!routine || !(answer ? isForRun(answer) : journal.run!.entries.some(isForRun))) return;
  // A later call of one of the site's own tools has passed the gate on its own terms.
  const isSiteAtWork = ({ call, started }: CallRecord): boolean =>
    !!started && call.id !== id && !BUILT_IN_CAPABILITIES.has(call.name);
  return () => !openCalls(journal.run).some(isSiteAtWork);
}

async function reasonToAsk(
  { services }: ActiveRun,
  { tool, approved, confirm }: Clearance,
): Promise<ApprovalFact['reason'] | undefined> {
  if (tool.destructive) return 'destructive';
  // "Always allow" covers the tool's own capability only, so a further one that this call needs asks every time.
  if (confirm || approved.some((capability) => capability !== capabilityOf(tool))) return 'confirm';
  if (approved.length && !(await services.records.grants()).includes(tool.name)) return 'policy';
}

/** Answers an approval. Throws, leaving it open, if the visitor's edit of the arguments is not valid. */
export function decide(
  services: Services,
  journal: Journal,
  decision: Omit<DecisionFact, 'type'>,
  always = false,
): Promise<void> {
  return storeAnswer(journal, decision.callId, 'approval', async ({ call, question }) => {
    const tool = services.toolbox.lastSeen(call.name);
    let edit = decision.arguments;
    if (edit !== undefined && tool) {
      edit = maskSecrets(services, journal, tool, { ...call, arguments: edit }).arguments;
      await argumentsFor(services, journal, tool, { call, arguments: edit });
    }
    if (always && question?.type === 'approval' && question.reason === 'policy') {
      await services.records.setGrant(call.name, true);
      services.changed(journal.thread.id);
    }
    return { type: 'decision', ...decision, arguments: edit };
  });
}
