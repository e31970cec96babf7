import { ANSWER_TOOL } from '../../policy/capabilities.ts';
import type { StopFact } from '../journal/entries.ts';
import { isStuck } from '../gate/repeats.ts';
import { awaitsDecision, unansweredCalls, type CallRecord, type Run } from '../journal/run.ts';

const MAX_ANSWER_ATTEMPTS = 4;

export type Action =
  /** Put these through the gate. With none, every open call is waiting for the visitor. */
  | { type: 'call'; records: CallRecord[] }
  /** Move queued messages into the run. */
  | { type: 'dequeue' }
  /** The model wrote text where a structured answer is due. */
  | { type: 'check-answer' }
  | { type: 'request' }
  | { type: 'close'; stop: Omit<StopFact, 'type'> };

/** What an open run does next. It depends on the journal alone, so resuming is the same as running. */
export function nextAction(run: Run, { maxSteps, hasQueue }: { maxSteps: number; hasQueue: boolean }): Action {
  if (unansweredCalls(run).length) {
    return { type: 'call', records: dueCalls(run).filter((record) => !awaitsDecision(record)) };
  }
  if (hasQueue) return { type: 'dequeue' };

  const { steps, entries, settings } = run;
  const last = steps.at(-1);
  const addressedSince = entries.some(
    ({ id, type }) => id > (last?.turn.id ?? -1) && (type === 'user' || type === 'notice'),
  );
  if (last && !addressedSince) {
    if (acceptedAnswer(run)) return { type: 'close', stop: { status: 'done' } };
    if (settings.outputSchema) {
      if (!last.calls.length) return { type: 'check-answer' };
    } else if (!last.calls.length) {
      // After its calls, a model may rightly have nothing to add.
      if (last.turn.text.trim() || steps.length > 1) return { type: 'close', stop: { status: 'done' } };
      return fail('empty_reply', 'The model sent an empty reply.');
    }
  }
  const attempts = steps.filter(({ calls }) => !calls.length || calls.some(({ call }) => call.name === ANSWER_TOOL));
  if (settings.outputSchema && attempts.length >= MAX_ANSWER_ATTEMPTS) {
    return fail('invalid_output', `The model gave no answer that fits the schema in ${attempts.length} attempts.`);
  }
  return steps.length < maxSteps ? { type: 'request' } : { type: 'close', stop: { status: 'limit' } };
}

/**
 * The open calls whose turn it is: a stretch of reads, or one write. A read that follows a write waits for it, because
 * the model means to see its effect.
 */
export function dueCalls(run: Run | undefined): CallRecord[] {
  const open = unansweredCalls(run);
  const firstWrite = open.findIndex(({ call }) => !call.readOnly);
  return firstWrite < 0 ? open : open.slice(0, Math.max(1, firstWrite));
}

export function acceptedAnswer(run: Run): CallRecord | undefined {
  return run.steps.at(-1)?.calls.findLast(({ call, result }) => call.name === ANSWER_TOOL && result && !result.error);
}

/** Whether the model must answer without the site's tools. */
export function toolsAreOff(run: Run): boolean {
  return run.settings.toolChoice === 'none' || isStuck(run);
}

function fail(code: 'empty_reply' | 'invalid_output', message: string): Action {
  return { type: 'close', stop: { status: 'error', error: { code, message } } };
}
