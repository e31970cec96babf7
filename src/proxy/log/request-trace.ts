import type { Message } from '../protocol/chat-request.ts';
import type { ProxyError } from '../protocol/proxy-error.ts';
import { readRunIds } from '../protocol/run-ids.ts';
import { startRequestSpan, type RequestSpan } from './request-span.ts';
import type { LogEntry } from './log-entry.ts';
import { redact } from './redact.ts';

export type Outcome = 'done' | 'cancelled' | ProxyError;

/** What is known of a request so far. */
export interface Trace extends Pick<LogEntry, 'model' | 'origin' | 'visitor' | 'usage'> {
  /** A chat request has one. */
  span?: RequestSpan;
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

/** Starts the record of one request. Its `end` writes the log entry and ends the span, and never throws. */
export function startTrace(request: Request, settings: LogSettings): Trace {
  const { apiKey, log = logToConsole } = settings;
  const started = Date.now();
  const warnings = new Set<string>();
  const run = readRunIds(request.headers);

  function entryFor(outcome: Outcome): LogEntry {
    const { model, origin, visitor, usage, messages = [] } = trace;
    const warning = [...warnings].join(' ') || undefined;
    const time = new Date(started).toISOString();
    const common = { time, ...run, model, origin, visitor, durationMs: Date.now() - started, usage, warning };
    if (typeof outcome === 'string') return { ...common, outcome };
    const cause = outcome.cause ? redact(describe(outcome.cause), apiKey, messages) : outcome.message;
    return { ...common, outcome: outcome.code, limit: outcome.limit, cause };
  }

  const trace: Trace = {
    model: settings.model,
    span: request.method === 'POST' ? startRequestSpan(run) : undefined,
    warn: (warning) => void warnings.add(warning),
    end(outcome) {
      try {
        const entry = entryFor(outcome);
        trace.span?.end(entry);
        log(entry);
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
