import { isUncertain } from '../journal/effects.ts';
import { awaitsAnswer, isCorrectable, summaryOf, type CallRecord } from '../journal/run.ts';
import type { CallView } from './view.ts';

/** `due` says that it is this call's turn in a run that is under way. */
export function callView(record: CallRecord, due: boolean): CallView {
  const { call, question, result, undo } = record;
  const view = {
    id: call.id,
    name: call.name,
    arguments: record.arguments,
    summary: summaryOf(record),
  };
  if (result) {
    const { content, error, durationMs } = result;
    const undoView = result.undo && { state: undo?.state ?? ('available' as const), message: undo?.message };
    const ended = { ...view, durationMs, undo: undoView, ...(isUncertain(record) && { uncertain: true }) };
    return error
      ? { ...ended, status: 'error', error: { code: error, message: content } }
      : { ...ended, status: 'done', result: content, ...('data' in result && { data: result.data }) };
  }
  if (!awaitsAnswer(record)) return { ...view, status: due ? 'running' : 'waiting' };
  if (question!.type === 'ask')
    return { ...view, status: 'question', answerSchema: question!.schema, step: question!.step };
  const { reason, tool, target, changes, routine } = question!;
  const { description, parameters } = tool;
  return {
    ...view,
    status: 'approval',
    approval: { reason, target, changes, routine, description, parameters, canRemember: reason === 'policy' },
  };
}

/** The failures that stand after one more call. A mistake is made good by a later call of its tool, a refusal only by the same call. */
export function stillFailed(failed: CallView[], call: CallView): CallView[] {
  if (call.error?.code === 'repeated') return failed;
  const standing = failed.filter(
    ({ name, error, arguments: json }) =>
      error!.code !== 'unknown_tool' &&
      (name !== call.name || (json !== call.arguments && !isCorrectable(error!.code))),
  );
  return call.error ? [...standing, call] : standing;
}
