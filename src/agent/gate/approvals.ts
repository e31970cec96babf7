import type { Permission } from '../api.ts';
import type { ApprovalFact, DecisionFact } from '../journal/entries.ts';
import type { Host } from '../services.ts';
import type { Journal } from '../journal/journal.ts';
import { awaitsDecision, unansweredCalls, type CallRecord } from '../journal/run.ts';
import { readArguments, toJsonSchema } from '../tools/schema/schema.ts';
import type { Tool } from '../tools/tool.ts';
import { capabilityOf } from '../tools/toolbox.ts';

/** The question to put to the visitor, or nothing if they have approved this very call already. */
export async function questionAbout(
  { call, arguments: text, approval, decision }: CallRecord,
  { tool, summary, capabilities }: { tool: Tool; summary?: string; capabilities: string[] },
  reason: ApprovalFact['reason'],
): Promise<ApprovalFact | undefined> {
  const shown = { description: tool.description, capabilities, parameters: await toJsonSchema(tool.inputSchema) };
  const stillHolds =
    decision?.approved &&
    JSON.stringify(approval?.tool) === JSON.stringify(shown) &&
    // An edit is bound to change the summary. But if it points at something else on the page, that must be shown.
    (approval?.summary === summary || (decision.arguments !== undefined && !tool.highlight));
  if (!stillHolds) return { type: 'approval', callId: call.id, arguments: text, reason, summary, tool: shown };
}

/** Stores the visitor's answer. Throws, leaving the question open, if their edit of the arguments is not valid. */
export async function decide(
  { store, toolbox }: Host,
  journal: Journal,
  decision: Omit<DecisionFact, 'type'>,
  always = false,
): Promise<void> {
  const pending = (): CallRecord | undefined =>
    unansweredCalls(journal.run).find((open) => open.call.id === decision.callId && awaitsDecision(open));
  const record = pending();
  // Another tab may have answered first.
  if (!record) return;
  const { name } = record.call;
  const tool = toolbox.lastSeen(name);
  if (decision.arguments !== undefined && tool) await readArguments(tool, decision.arguments);
  if (always && record.approval!.reason === 'policy') await store.setGrant(name, true);
  // The answer is to the question that was showing, and not to one that has replaced it.
  const unchanged = (): boolean => pending()?.approval === record.approval;
  await journal.update(() => (unchanged() ? { facts: [{ type: 'decision', ...decision }] } : undefined));
}

export async function listPermissions({ allowlist, toolbox, store }: Host): Promise<Permission[]> {
  const [access, grants] = await Promise.all([allowlist.access(), store.grants()]);
  return (await toolbox.all(access)).map((tool) => {
    const { name, title, description, destructive = false } = tool;
    const capability = capabilityOf(tool);
    const { verdict } = access.judge(capability);
    return { name, title, description, capability, verdict, destructive, granted: grants.includes(name) };
  });
}
