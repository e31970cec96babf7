import { clip } from '../../common/clip.ts';
import { effectsOf, isUncertain, tookEffect, type Effect } from '../journal/effects.ts';
import type { Journal } from '../journal/journal.ts';
import { quoteCall } from '../journal/run.ts';

const QUOTED_LENGTH = 200;
const MAX_EFFECTS_TOLD = 40;

/** What has happened that this branch does not show: writes and undos on other branches, and undos that never ended. */
export function unseenEffects(journal: Journal): string {
  const elsewhere = new Set(journal.offPath);
  const unseen = effectsOf(journal).filter(
    (effect) =>
      tookEffect(effect) && (!effect.onPath || elsewhere.has(effect.undo!) || effect.undo?.state === 'started'),
  );
  if (!unseen.length) return '';
  const earlier = unseen.length > MAX_EFFECTS_TOLD ? [`- ${unseen.length - MAX_EFFECTS_TOLD} earlier calls`] : [];
  return [
    '[The visitor has been in another version of this conversation. What was done there is real. Do not do it again unless they ask for more.',
    ...earlier,
    ...unseen.slice(-MAX_EFFECTS_TOLD).map((effect) => `- ${quoteCall(effect)}: ${stateOf(effect)}`),
    ']',
  ].join('\n');
}

function stateOf(effect: Effect): string {
  const { undo, result } = effect;
  if (undo?.state === 'done') return 'done, and then undone by the visitor';
  if (undo?.state === 'started') return 'done, and may have been undone';
  if (isUncertain(effect)) return 'may or may not have taken effect';
  const outcome = result?.error ? 'failed part way' : 'done, and still in effect';
  return `${outcome}. Result: ${JSON.stringify(clip(result?.content ?? '', QUOTED_LENGTH))}`;
}
