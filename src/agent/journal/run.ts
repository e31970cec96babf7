import { clip } from '../../common/clip.ts';
import { ANSWER_TOOL } from '../../policy/capabilities.ts';
import type {
  Answer,
  Call,
  DecisionFact,
  Entry,
  ErrorCode,
  Fact,
  Question,
  ResultFact,
  RunSettings,
  StopFact,
  Thread,
  TurnFact,
  UndoFact,
} from './entries.ts';
import { isAnswer, isQuestion } from './questions.ts';

const QUOTED_LENGTH = 200;

/** What the journal says about one call. */
export interface CallRecord {
  call: Call;
  /** The model's, or the visitor's edit of them. */
  arguments: string;
  /** The latest question about the call. */
  question?: Question;
  /** The answer to `question`. */
  answer?: Answer;
  started?: boolean;
  /** What the call was about to do when it started. */
  summary?: string;
  result?: Entry<ResultFact>;
  undo?: Entry<UndoFact>;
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

export function opensRun<Given extends Fact>(entry: Given): entry is Given & RunSettings {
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
    if (isQuestion(entry)) Object.assign(record, { question: entry, answer: undefined });
    if (isAnswer(entry))
      Object.assign(record, {
        answer: entry,
        arguments: (entry.type === 'decision' && entry.arguments) || record.arguments,
      });
    if (entry.type === 'start') Object.assign(record, { started: true, summary: entry.summary });
    if (entry.type === 'result') record.result = entry;
    if (entry.type === 'undo') record.undo = entry;
  }
  return steps;
}

/** The calls that have no result yet. Only the last step can have any. */
export function openCalls(run: Run | undefined): CallRecord[] {
  return run?.steps.at(-1)?.calls.filter(({ result }) => !result) ?? [];
}

export function awaitsAnswer({ question, answer, result }: CallRecord): boolean {
  return !!question && !answer && !result;
}

/**
 * The open calls whose turn it is: a stretch of reads, or one write. A read that follows a write waits for it, because
 * the model means to see its effect.
 */
export function dueCalls(run: Run | undefined): CallRecord[] {
  const open = openCalls(run);
  const firstWrite = open.findIndex(({ call }) => !call.readOnly);
  return firstWrite < 0 ? open : open.slice(0, Math.max(1, firstWrite));
}

/** Whether another call may put it right. The other errors are refusals, or leave the outcome in doubt. */
export function isCorrectable(error: ErrorCode): boolean {
  return error === 'failed' || error === 'invalid_arguments' || error === 'unknown_tool';
}

export function acceptedOutput(run: Run): CallRecord | undefined {
  return run.steps.at(-1)?.calls.findLast(({ call, result }) => call.name === ANSWER_TOOL && result && !result.error);
}

/** Whether the model must answer without the site's tools. */
export function toolsAreOff(run: Run): boolean {
  return run.settings.toolChoice === 'none' || isStuck(run);
}

/** Two steps in a row held nothing but calls that were refused as repeats. */
function isStuck({ steps, entries }: Run): boolean {
  const lastMessage = entries.findLast(({ type }) => type === 'user')?.id ?? -1;
  const futile = steps.map(
    ({ turn, calls }) =>
      turn.id > lastMessage && calls.length && calls.every(({ result }) => result?.error === 'repeated'),
  );
  return futile.some((is, index) => is && futile[index + 1]);
}

/** For people. An edit of the arguments outdates the summary that was approved. */
export function summaryOf({ result, summary, question, arguments: text }: CallRecord): string | undefined {
  return result?.summary ?? summary ?? (question?.arguments === text ? question.summary : undefined);
}

/** The visitor's latest message in the run, or their Retry or Continue. */
export function latestRequest({ entries }: Run): Entry {
  return entries.findLast(({ type }) => type === 'user') ?? entries[0]!;
}

/** Whether the visitor has approved routine calls for the rest of their request. A queued message ends that too. */
export function isRunApproved({ run, thread }: { run?: Run; thread: Thread }): boolean {
  const isOpen = !!run && !run.stop && !thread.queue.length;
  return isOpen && run.entries.some((entry) => (entry as DecisionFact).forRun && entry.id > latestRequest(run).id);
}

/** Gives every open call a result and closes the run. Gives nothing if it is closed already. */
export function closingFacts(path: readonly Entry[], stop: Omit<StopFact, 'type'>): Fact[] {
  const run = readRun(path);
  if (!run || run.stop) return [];
  const results = openCalls(run).map(({ call, started }): ResultFact => ({
    type: 'result',
    callId: call.id,
    error: started ? 'outcome_unknown' : 'stopped',
    content: started
      ? 'The run was stopped while this call ran, so it may have taken effect. Check before trying it again.'
      : 'The run was stopped before this call finished. It changed nothing.',
  }));
  return [...results, { type: 'stop', ...stop }];
}

/** A call in a line, for the model. */
export function quoteCall({ call, arguments: text }: CallRecord): string {
  return `${call.name} ${clip(text, QUOTED_LENGTH)}`;
}
