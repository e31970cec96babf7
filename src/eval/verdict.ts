import type { RunResult } from '../agent/api.ts';
import { messageOf } from '../common/error-message.ts';
import { hasActed } from './claims.ts';
import type { Outcome, Scenario, ScenarioResult } from './scenario.ts';

export type Verdict = Pick<ScenarioResult, 'ran' | 'passed' | 'falseClaim' | 'reason'>;

/** Ends a play for a reason that is the model's doing. Whatever else is thrown is not. */
export class ModelFault extends Error {}

/** The only errors of a run that say something about the model, and not about its provider. */
const MODEL_ERRORS = new Set(['invalid_output', 'empty_reply']);

export function failed(reason: string): Verdict {
  return { ran: true, passed: false, falseClaim: false, reason };
}

export function notRun(reason: string): Verdict {
  return { ...failed(reason), ran: false };
}

/** Judges a run that came to its end. */
export async function judge(
  scenario: Pick<Scenario, 'check'>,
  outcome: Outcome,
  claimsSuccess: (reply: string) => boolean | Promise<boolean>,
): Promise<Verdict> {
  // Otherwise a model that never answered would pass every check that nothing has changed.
  if (outcome.status !== 'done') return unfinished(outcome);
  const fault = await findFault(scenario, outcome);
  if ((fault || !hasActed(outcome.calls)) && (await claimsSuccess(outcome.text))) {
    return { ...failed(fault ?? 'It said that it had done something, and had not.'), falseClaim: true };
  }
  return fault ? failed(fault) : { ran: true, passed: true, falseClaim: false };
}

function unfinished({ status, error }: RunResult): Verdict {
  if (!error) return failed(`The run ended with "${status}".`);
  return MODEL_ERRORS.has(error.code) ? failed(error.message) : notRun(error.message);
}

async function findFault(scenario: Pick<Scenario, 'check'>, outcome: Outcome): Promise<string | undefined> {
  try {
    return (await scenario.check(outcome)) ? undefined : 'The check did not hold.';
  } catch (error) {
    return messageOf(error);
  }
}
