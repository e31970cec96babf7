import type { Entry } from './entries.ts';
import { readSteps, type CallRecord } from './run.ts';

export function startedCalls(entries: readonly Entry[]): CallRecord[] {
  return readSteps(entries).flatMap(({ calls }) => calls.filter(({ started }) => started));
}

export function isInDoubt(made: CallRecord | undefined): boolean {
  return ['outcome_unknown', 'timeout', 'stopped'].includes(made?.result?.error ?? '');
}
