import type { Journal } from './journal.ts';
import { readSteps, type CallRecord } from './run.ts';

/** A write that was started. The world does not fork with the conversation, so it counts on every branch. */
export interface Effect extends CallRecord {
  /** The entry of the turn that made the call. */
  turnId: number;
  onPath: boolean;
}

const effectsByPath = new WeakMap<object, Effect[]>();

/** The loaded writes of every branch, oldest first. Each has its latest undo, on whichever branch that is stored. */
export function effectsOf({ path, offPath }: Pick<Journal, 'path' | 'offPath'>): Effect[] {
  if (!effectsByPath.has(path)) {
    const elsewhere = new Set(offPath);
    const steps = readSteps([...path, ...offPath].sort((a, b) => a.id - b.id));
    const effects = steps.flatMap(({ turn, calls }) =>
      calls
        .filter(({ started }) => started)
        .map((record) => ({ ...record, turnId: turn.id, onPath: !elsewhere.has(turn) })),
    );
    effectsByPath.set(path, effects);
  }
  return effectsByPath.get(path)!;
}

/** It was started, and nobody saw it end. */
export function isUncertain(record: CallRecord | undefined): boolean {
  return !!record?.started && ['outcome_unknown', 'timeout', 'stopped'].includes(record.result?.error ?? '');
}

/** It changed something, or may have. A failed call that can be undone did part of its work. */
export function tookEffect(record: CallRecord): boolean {
  return !record.result?.error || !!record.result.undo || isUncertain(record);
}
