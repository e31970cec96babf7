// Tells the model how a step ended, and what the page shows now.
import type { Guide, StepOutcome } from '../../../agent/tools/tool.ts';
import { reportLoadedPage } from '../navigation/arrival.ts';
import { reportChanges } from '../read/changes.ts';
import { forgetReading } from '../read/reading.ts';
import { scanAffordably, type Snapshot } from '../read/scan.ts';
import { progressOf } from './progress.ts';

const NEXT = 'If there is a next step, show it with page_guide.';
const REPOINT = 'Guide them on from where they are now.';
const OUTCOMES: Record<StepOutcome, [what: string, advice: string]> = {
  done: ['The visitor did this step.', NEXT],
  confirmed: ['The visitor says that they did this step.', NEXT],
  skipped: ['The visitor skipped this step, so it was not done.', `Do not show it again. ${NEXT}`],
  other: ['The visitor did not do this step.', REPOINT],
  gone: ['The control went away before the visitor used it, so this step was not done.', REPOINT],
};
const WROTE = 'The visitor was not seen to do this step. If they wrote a message instead, it follows.';

/** The page as the model knew it when it gave the step. A page load ends that, along with its refs. */
let start: { page: Snapshot; path: string } | undefined;

export function startStep(page: Snapshot): void {
  start = { page, path: location.pathname };
}

export const reportStep: Guide['report'] = async (outcome, { callId }) => {
  const { done, others = [] } = progressOf(callId) ?? {};
  const ending = done ? 'done' : outcome;
  const [what, advice] = ending ? OUTCOMES[ending] : [WROTE];
  const besides = others.length > 0 && `They ${done ? 'also ' : ''}${others.join(', and ')}.`;
  return [[what, besides].filter(Boolean).join(' '), await reportPage(), advice].filter(Boolean).join('\n');
};

async function reportPage(): Promise<string> {
  const before = start?.path === location.pathname && start.page;
  start = undefined;
  forgetReading();
  if (!before) return reportLoadedPage();
  return reportChanges(before, await scanAffordably()) || 'Nothing on the page has changed.';
}
