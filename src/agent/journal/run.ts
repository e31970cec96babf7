import type {
  ApprovalFact,
  Call,
  DecisionFact,
  Entry,
  Fact,
  ResultFact,
  RunSettings,
  StopFact,
  TurnFact,
  UndoFact,
} from './entries.ts';

/** What the journal says about one call. */
export interface CallRecord {
  call: Call;
  /** The model's, or the visitor's edit of them. */
  arguments: string;
  approval?: ApprovalFact;
  /** The answer to `approval`. */
  decision?: DecisionFact;
  started?: boolean;
  result?: Entry<ResultFact>;
  undo?: UndoFact;
}

export interface Step {
  turn: Entry<TurnFact>;
  calls: CallRecord[];
}

/** The latest run on a path. */
export interface Run {
  /** The entry that opened it. */
  id: number;
  settings: RunSettings;
  entries: Entry[];
  steps: Step[];
  stop?: Entry<StopFact>;
}

export function opensRun(entry: Entry): entry is Entry & RunSettings {
  return entry.type === 'continue' || (entry.type === 'user' && !entry.queued);
}

export function readRun(path: readonly Entry[]): Run | undefined {
  if (!path.length) return;
  const entries = path.slice(Math.max(0, path.findLastIndex(opensRun)));
  const first = entries[0]!;
  const { toolChoice, outputSchema } = first as RunSettings;
  const stop = entries.findLast((entry) => entry.type === 'stop');
  return { id: first.id, settings: { toolChoice, outputSchema }, entries, steps: readSteps(entries), stop };
}

/** The settings of a run that goes on from this one. Only the first step is forced to call a tool. */
export function carriedSettings({ settings: { toolChoice, outputSchema } }: Run, fromFirstStep: boolean): RunSettings {
  return { toolChoice: fromFirstStep || toolChoice === 'none' ? toolChoice : undefined, outputSchema };
}

/** Gathers each turn's calls with everything that was later recorded about them. */
export function readSteps(entries: readonly Entry[]): Step[] {
  const steps: Step[] = [];
  const records = new Map<string, CallRecord>();
  for (const entry of entries) {
    if (entry.type === 'turn') {
      const calls = entry.calls.map((call) => ({ call, arguments: call.arguments }));
      for (const record of calls) records.set(record.call.id, record);
      steps.push({ turn: entry, calls });
    }
    const record = 'callId' in entry && records.get(entry.callId);
    if (!record) continue;
    if (entry.type === 'approval') Object.assign(record, { approval: entry, decision: undefined });
    if (entry.type === 'decision')
      Object.assign(record, { decision: entry, arguments: entry.arguments ?? record.arguments });
    if (entry.type === 'start') record.started = true;
    if (entry.type === 'result') record.result = entry;
    if (entry.type === 'undo') record.undo = entry;
  }
  return steps;
}

export function unansweredCalls(run: Run | undefined): CallRecord[] {
  return run?.steps.at(-1)?.calls.filter(({ result }) => !result) ?? [];
}

export function awaitsDecision({ approval, decision, result }: CallRecord): boolean {
  return !!approval && !decision && !result;
}

/** Answers every call that is still open and closes the run. Gives nothing if it is closed already. */
export function closingFacts(path: readonly Entry[], stop: Omit<StopFact, 'type'>): Fact[] {
  const run = readRun(path);
  if (!run || run.stop) return [];
  const results = unansweredCalls(run).map(({ call, started }): ResultFact => ({
    type: 'result',
    callId: call.id,
    error: 'stopped',
    content: started
      ? 'The run was stopped while this call ran, so it may have taken effect. Check before trying it again.'
      : 'The run was stopped before this call finished. It changed nothing.',
  }));
  return [...results, { type: 'stop', ...stop }];
}
