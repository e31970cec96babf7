import { effectsOf, isUncertain, tookEffect } from '../journal/effects.ts';
import type { Journal } from '../journal/journal.ts';
import type { CallRecord } from '../journal/run.ts';
import { identityOf } from './repeats.ts';

/** Why a write may do a second time what the thread has already done, if it may. */
export function riskOfRepeat(record: CallRecord, journal: Journal): 'outcome_unknown' | 'repeat' | undefined {
  const earlier = effectsOf(journal).filter(({ call }) => call.name === record.call.name && call.id !== record.call.id);
  const isSame = (other: CallRecord): boolean => identityOf(other) === identityOf(record);
  const here = earlier.filter(({ onPath }) => onPath);
  // The model can reword its arguments, so the tool's next call counts as a retry whatever they are.
  if (isUncertain(here.at(-1)) || isUncertain(here.findLast(isSame))) return 'outcome_unknown';

  // A write on another branch is settled once the visitor has let the tool run here, and has written again since.
  const lastMessage = journal.path.findLast(({ type }) => type === 'user')?.id ?? -1;
  const unsettled = earlier.filter((effect) => {
    if (effect.onPath || !stands(effect)) return false;
    const since = here.filter(({ turnId }) => effect.turnId < turnId && turnId < lastMessage);
    return isSame(effect) ? !since.some(isSame) : !since.length;
  });
  if (unsettled.length) return unsettled.some(isUncertain) ? 'outcome_unknown' : 'repeat';
}

/** It took effect, and has not been undone. */
function stands(record: CallRecord): boolean {
  return tookEffect(record) && record.undo?.state !== 'done';
}
