import type { ApprovalFact, DecisionFact } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import type { CallRecord } from '../journal/run.ts';
import type { Services } from '../services.ts';
import { toJsonSchema } from '../tools/schema/schema.ts';
import type { Intent, Tool } from '../tools/tool.ts';
import { storeAnswer } from './answers.ts';
import { argumentsFor, maskSecrets } from './secrets.ts';

/** The approval to ask the visitor for, or nothing if they have given it for this very call already. */
export async function approvalFor(
  { call, arguments: text, question, answer }: CallRecord,
  { tool, summary, target, capabilities }: Intent & { tool: Tool; capabilities: string[] },
  reason: ApprovalFact['reason'],
): Promise<ApprovalFact | undefined> {
  // The question has moved on, so the approval was given.
  if (question?.type === 'ask' || answer?.type === 'reply') return;
  const shown = { description: tool.description, capabilities, parameters: await toJsonSchema(tool.inputSchema) };
  const sameTool = JSON.stringify(question?.tool) === JSON.stringify(shown);
  // The visitor's own edit explains a new summary, unless the call now points at something else on the page.
  const sameTarget =
    (question?.summary === summary && question?.target === target) ||
    (answer?.arguments !== undefined && !tool.highlight);
  if (answer?.approved && sameTool && sameTarget) return;
  return { type: 'approval', callId: call.id, arguments: text, reason, summary, target, tool: shown };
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
