import type { ActiveRun } from '../active-run.ts';
import type { NoticeFact } from '../journal/entries.ts';
import { isCorrectable, toolsAreOff } from '../journal/run.ts';
import { inventoryOf } from '../prompt/inventory.ts';

const ADVICE = '[You wrote that call as text, so it did not run. If you meant it, make it as a tool call.]';

/** What to tell a model whose reply is a call written as text. Text is never executed. */
export async function adviceOnReply(active: ActiveRun): Promise<NoticeFact | undefined> {
  const run = active.journal.run!;
  const wasRefused = run.steps.some(({ calls }) =>
    calls.some(({ result }) => result?.error && !isCorrectable(result.error)),
  );
  if (wasRefused || toolsAreOff(run)) return;
  const { allowed } = await inventoryOf(active);
  const isCall = allowed.some(({ name }) => holdsCall(run.steps.at(-1)!.turn.text, name));
  return isCall ? { type: 'notice', kind: 'reminder', text: ADVICE } : undefined;
}

/** As `name({…`, `name {…`, or JSON with the name and then its arguments. A tool's name is safe in a pattern. */
function holdsCall(text: string, name: string): boolean {
  return new RegExp(`\\b${name}([( ]?\\{|["'],\\s*["'](arguments|parameters))`).test(text);
}
