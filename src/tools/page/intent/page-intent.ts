import type { Intent, IntentContext } from '../../../agent/tools/tool.ts';
import { say } from '../../wording/say.ts';
import { needsConfirming } from '../act/target.ts';
import { formSubmittedBy, NAVIGATE } from '../navigation/destination.ts';
import { visitorsMoveSince } from '../navigation/visitor-moves.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { identityOf } from './find-again.ts';

interface Plan {
  summary: string;
  /** What the call names. */
  targets: Element[];
  /** What it operates through them, such as the button that Enter presses. */
  reaches?: (Element | undefined)[];
  destination?: URL;
  routine: boolean;
}

/** What every page action tells the gate. Its summary says all that there is, so the card lists no arguments. */
export function intentOf(plan: Plan, { askedAt = Infinity }: Partial<IntentContext> = {}): Intent {
  const { summary, targets, reaches = [], destination, routine } = plan;
  const touched = [...targets, ...reaches];
  const isElsewhere = !!destination && destination.origin !== location.origin;
  const leaves = !!destination || touched.some((element) => element && formSubmittedBy(element));
  // The visitor has gone somewhere by themselves, so only they can agree to be taken away, or to a second submit.
  const overrulesVisitor = leaves && !!visitorsMoveSince(askedAt);
  return {
    summary: isElsewhere ? say('leaving', summary, describeAddress(destination)) : summary,
    target: identityOf(...targets),
    changes: [],
    capabilities: destination ? [NAVIGATE] : [],
    confirm: needsConfirming(...touched) || isElsewhere || overrulesVisitor,
    routine,
  };
}
