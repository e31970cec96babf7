import type { ModelErrorCode } from '../../policy/wire.ts';
import type { Spending } from '../limits/meter.ts';
import type { ClaimedRun } from '../protocol/run-ids.ts';

/** One for each chat request and each refusal. It holds no message text and no key. */
export interface LogEntry extends ClaimedRun {
  time: string;
  model: string;
  origin?: string;
  /** `id:` and what `authorize` said, `ip:` and a network address, or `shared`. */
  visitor?: string;
  outcome: 'done' | 'cancelled' | ModelErrorCode;
  /** The name in `limits` of the one that refused the request. */
  limit?: string;
  durationMs: number;
  usage?: Spending;
  /** What really went wrong. */
  cause?: string;
  warning?: string;
}
