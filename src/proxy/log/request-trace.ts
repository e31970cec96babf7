import type { Message } from '../protocol/chat-request.ts';
import type { ProxyError } from '../protocol/proxy-error.ts';
import type { LogEntry } from './log-entry.ts';
import { redact } from './redact.ts';

export type Outcome = 'done' | 'cancelled' | ProxyError;

/** What is known of a request so far. */
export interface Trace extends Pick<LogEntry, 'origin' | 'visitor' | 'usage'> {
  /** Kept only to strike them from the cause. */
  messages?: Message[];
  warn(warning: string): void;
  end(outcome: Outcome): void;
}

interface LogSettings {
  model: string;
  apiKey?: string;
  log?(entry: LogEntry): void;
}

/** Starts the record of one request. Its `end` writes the log entry, and never throws. */
export function startTrace({ model, apiKey, log = logToConsole }: LogSettings): Trace {
  const started = Date.now();
  const warnings = new Set<string>();
  const trace: Trace = {
    warn: (warning) => void warnings.add(warning),
    end(outcome) {
      const { origin, visitor, usage, messages = [] } = trace;
      const warning = [...warnings].join(' ') || undefined;
      const time = new Date(started).toISOString();
      const common = { time, model, origin, visitor, durationMs: Date.now() - started, usage, warning };
      try {
        if (typeof outcome === 'string') return log({ ...common, outcome });
        const cause = outcome.cause ? redact(describe(outcome.cause), apiKey, messages) : outcome.message;
        log({ ...common, outcome: outcome.code, cause });
      } catch (error) {
        console.error("The proxy's log function threw.", error);
      }
    },
  };
  return trace;
}

function logToConsole(entry: LogEntry): void {
  console.log(JSON.stringify(entry));
}

export function describe(cause: unknown): string {
  if (!(cause instanceof Error)) return String(cause);
  return cause.cause ? `${cause.message} (${describe(cause.cause)})` : cause.message;
}
