import type { AgentEvents, RunResult } from '../agent/api.ts';
import type { ModelRequest, Usage } from '../agent/model.ts';

/** Times are milliseconds since the epoch, so that they hold across page loads. */
interface Timed {
  start: number;
  end?: number;
}

export interface RequestSpan extends Timed {
  type: 'request';
  request: ModelRequest;
  usage?: Usage;
  firstTokenMs?: number;
}

/** Starts when the call is first judged, so the time before `executedAt` is spent waiting. */
export interface CallSpan extends Timed, Partial<Pick<AgentEvents['tool-result'], 'result' | 'error'>> {
  type: 'call';
  callId: string;
  name: string;
  args?: unknown;
  decisions: Pick<AgentEvents['policy'], 'capability' | 'verdict' | 'rule'>[];
  asked?: boolean;
  executedAt?: number;
}

export type Span = RequestSpan | CallSpan;

export interface RunTrace extends Timed, Partial<Pick<RunResult, 'status' | 'error'>> {
  threadId: string;
  runId: string;
  traceparent: string;
  prompt?: string;
  spans: Span[];
}

/** Older runs are dropped, as each holds every request in full. */
export const MAX_RUNS = 20;

type RunEvent = Exclude<keyof AgentEvents, 'user-change'>;
type Recorders = { [Name in RunEvent]?: (run: RunTrace, detail: AgentEvents[Name], at: number) => void };

const RECORDERS: Recorders = {
  'run-start'(run) {
    // A run that was let go of can be taken up again.
    delete run.status;
    delete run.end;
  },
  'run-end'(run, { status, error }, at) {
    Object.assign(run, { status, error, end: at });
    for (const span of run.spans) span.end ??= at;
  },
  message(run, { role, text }) {
    if (role === 'user') run.prompt ??= text;
  },
  request(run, { request }, at) {
    // A request that is still open was cut off by a page load.
    for (const span of run.spans) if (span.type === 'request') span.end ??= at;
    run.spans.push({ type: 'request', start: at, request });
  },
  response(run, { usage, firstTokenMs }, at) {
    const span = run.spans.findLast(({ type }) => type === 'request');
    if (span) Object.assign(span, { usage, firstTokenMs, end: at });
  },
  policy(run, { capability, verdict, rule, ...call }, at) {
    const { decisions } = callSpan(run, call, at);
    // The allowlist is asked again before a call executes; only a new answer is news.
    const last = decisions.findLast((decision) => decision.capability === capability);
    if (last?.verdict !== verdict || last.rule !== rule) decisions.push({ capability, verdict, rule });
  },
  approval(run, call, at) {
    Object.assign(callSpan(run, call, at), { args: call.args, asked: true });
  },
  'tool-call'(run, call, at) {
    Object.assign(callSpan(run, call, at), { args: call.args, executedAt: at });
  },
  'tool-result'(run, { result, error, durationMs, ...call }, at) {
    const span = callSpan(run, call, at);
    // The result of a read that finished early is reported only once the turn has ended.
    const end = span.executedAt && durationMs !== undefined ? Math.min(span.executedAt + durationMs, at) : at;
    Object.assign(span, { result, error, end });
  },
};

export const TRACED_EVENTS = Object.keys(RECORDERS) as RunEvent[];

/** Adds an event to its run's trace, or to a new one. */
export function record<Name extends RunEvent>(
  runs: RunTrace[],
  name: Name,
  detail: AgentEvents[Name],
  at: number,
): void {
  const { threadId, runId, traceparent } = detail;
  let run = runs.findLast((known) => known.runId === runId);
  if (!run) {
    run = { threadId, runId, traceparent, start: at, spans: [] };
    if (runs.push(run) > MAX_RUNS) runs.shift();
  }
  RECORDERS[name]?.(run, detail, at);
}

function callSpan(run: RunTrace, { callId, name }: { callId: string; name: string }, at: number): CallSpan {
  const known = run.spans.find((span): span is CallSpan => span.type === 'call' && span.callId === callId);
  if (known) return known;
  const span: CallSpan = { type: 'call', callId, name, start: at, decisions: [] };
  run.spans.push(span);
  return span;
}
