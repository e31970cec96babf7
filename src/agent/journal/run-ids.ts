import type { Entry, RunSettings } from './entries.ts';
import { opensRun } from './run.ts';

/** What names a run, on every page and device and in the proxy's log. */
export interface RunIds {
  threadId: string;
  /** 32 hexadecimal digits, so that it is also the id of the run's trace. */
  runId: string;
  /** That trace, as a W3C Trace Context header. */
  traceparent: string;
}

export function newRunId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16)).join('');
}

/** A run that was stored or imported without an id is known by the time that it opened. */
export function runIdOf({ runId, at }: Entry & RunSettings): string {
  return runId ?? at.toString(16).padStart(32, '0');
}

/** The ids of the run that holds an entry, or else of the latest run. */
export function runIdsOf(
  { thread, path }: { thread: { id: string }; path: readonly Entry[] },
  entryId = Infinity,
): RunIds {
  const runId = runIdOf(path.findLast((entry) => entry.id <= entryId && opensRun(entry)) ?? path[0]!);
  return { threadId: thread.id, runId, traceparent: `00-${runId}-${runId.slice(16)}-01` };
}
