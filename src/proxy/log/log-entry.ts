import type { ModelErrorCode } from '../../policy/wire.ts';
import type { Spending } from '../limits/meter.ts';

/** One for each chat request and each refusal. It holds no message text and no key. */
export interface LogEntry {
  time: string;
  model: string;
  origin?: string;
  /** `id:` and what `authorize` said, `ip:` and a network address, or `shared`. */
  visitor?: string;
  outcome: 'done' | 'cancelled' | ModelErrorCode;
  durationMs: number;
  usage?: Spending;
  /** What really went wrong. */
  cause?: string;
  warning?: string;
}
