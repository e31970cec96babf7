import { pause } from '../../common/abort.ts';
import { ignore } from '../../common/ignore.ts';
import type { ActiveRun } from '../active-run.ts';
import type { ApprovalFact, Entry } from '../journal/entries.ts';
import { awaitsAnswer, type CallRecord } from '../journal/run.ts';
import { intentContext } from './call-arguments.ts';
import { argumentsFor } from './secrets.ts';

const CHECK_MS = 400;
/** A page may fill in its values a moment after it has drawn their fields. */
const CHECKS_ONCE_FOUND = 8;

/**
 * After a page load, brings each waiting approval up to date with its target as that is now. Otherwise the visitor would
 * approve what the last page showed, and be asked again.
 */
export function reviewApprovals(active: ActiveRun, open: readonly CallRecord[], signal: AbortSignal): void {
  if (active.journal.thread.elsewhere) return;
  for (const { call, question } of open.filter(awaitsAnswer)) {
    if (question?.type === 'approval' && question.target) void keepReviewing(active, call.id, signal);
  }
}

async function keepReviewing(active: ActiveRun, callId: string, signal: AbortSignal): Promise<void> {
  for (let checks = 0; checks < CHECKS_ONCE_FOUND && !signal.aborted; await pause(CHECK_MS, signal)) {
    const record = active.openCall(callId);
    if (!record || !awaitsAnswer(record)) return;
    // A call that can no longer be made fails in the gate, once it is answered.
    const isThere = await review(active, record).catch(ignore);
    if (isThere !== false) checks++;
  }
}

/** Resolves to whether the target is there, where the tool can tell. */
async function review(active: ActiveRun, record: CallRecord): Promise<boolean | undefined> {
  const { services, journal } = active;
  const { id, parent: _parent, at: _at, ...shown } = record.question as Entry<ApprovalFact>;
  const tool = services.toolbox.lastSeen(record.call.name);
  const isThere = await tool?.findTarget?.(shown.target!);
  if (!tool?.intent || !isThere) return isThere;
  const args = await argumentsFor(services, journal, tool, record);
  const { summary, target, changes, routine } = await tool.intent(args, intentContext(active));
  const now = { ...shown, summary, changes, routine: !!(shown.routine && routine) };
  if (
    target === shown.target &&
    JSON.stringify([summary, changes]) !== JSON.stringify([shown.summary, shown.changes])
  ) {
    await active.append([now], () => {
      const waiting = active.openCall(shown.callId);
      return !!waiting && awaitsAnswer(waiting) && (waiting.question as Entry).id === id;
    });
  }
  return true;
}
