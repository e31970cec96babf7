import { ANSWER_TOOL } from '../../policy/capabilities.ts';
import type { StopFact } from '../journal/entries.ts';
import { acceptedOutput, awaitsAnswer, dueCalls, openCalls, type CallRecord, type Run } from '../journal/run.ts';

const MAX_OUTPUT_ATTEMPTS = 4;

export type Action =
  /** Put these through the gate. With none, every open call is waiting for the visitor. */
  | { type: 'call'; records: CallRecord[] }
  /** Move queued messages into the run. */
  | { type: 'dequeue' }
  /** The model wrote text where structured output is due. */
  | { type: 'check-output' }
  | { type: 'request' }
  | { type: 'close'; stop: Omit<StopFact, 'type'> };

/** What an open run does next. It depends on the journal alone, so resuming is the same as running. */
export function nextAction(run: Run, { maxSteps, hasQueue }: { maxSteps: number; hasQueue: boolean }): Action {
  if (openCalls(run).length) {
    return { type: 'call', records: dueCalls(run).filter((record) => !awaitsAnswer(record)) };
  }
  if (hasQueue) return { type: 'dequeue' };

  const { steps, entries, settings } = run;
  const last = steps.at(-1);
  const addressedSince = entries.some(
    ({ id, type }) => id > (last?.turn.id ?? -1) && (type === 'user' || type === 'notice'),
  );
  if (last && !addressedSince) {
    if (acceptedOutput(run)) return { type: 'close', stop: { status: 'done' } };
    if (settings.outputSchema) {
      if (!last.calls.length) return { type: 'check-output' };
    } else if (!last.calls.length) {
      // After its calls, a model may rightly have nothing to add.
      if (last.turn.text.trim() || steps.length > 1) return { type: 'close', stop: { status: 'done' } };
      return fail('empty_reply', 'The model sent an empty reply.');
    }
  }
  const attempts = steps.filter(({ calls }) => !calls.length || calls.some(({ call }) => call.name === ANSWER_TOOL));
  if (settings.outputSchema && attempts.length >= MAX_OUTPUT_ATTEMPTS) {
    return fail('invalid_output', `The model gave no answer that fits the schema in ${attempts.length} attempts.`);
  }
  return steps.length < maxSteps ? { type: 'request' } : { type: 'close', stop: { status: 'limit' } };
}

function fail(code: 'empty_reply' | 'invalid_output', message: string): Action {
  return { type: 'close', stop: { status: 'error', error: { code, message } } };
}
