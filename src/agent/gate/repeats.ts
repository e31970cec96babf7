import { fingerprint, mayHoldLongNumber } from '../../common/json.ts';
import type { CallRecord, Run } from '../journal/run.ts';

/** What a run has already learnt from one call: the same tool with the same arguments. */
export interface Repetition {
  /** How many times in a row it has been answered with nothing new happening. */
  count: number;
  results: Set<string>;
  declined?: boolean;
}

/**
 * A call is worth repeating as long as something new keeps happening: any call gives a result that it has not given
 * before, the page's context changes, or the visitor speaks. So "next page" can be pressed for as long as pages differ.
 */
export function repetitionOf(record: CallRecord, run: Run): Repetition {
  const records = new Map(run.steps.flatMap(({ calls }) => calls.map((made) => [made.call.id, made])));
  const seen = new Map<string, Repetition & { readOnly?: boolean }>();
  const reset = (onlyReads = false): void => {
    for (const other of seen.values()) if (other.readOnly || !onlyReads) other.count = 0;
  };
  for (const entry of run.entries) {
    // Calls that the model wrote side by side are meant as they stand.
    if (entry.type === 'turn' && entry.calls.includes(record.call)) break;
    if (entry.type === 'user') seen.clear();
    if ((entry.type === 'notice' && entry.kind !== 'reminder') || entry.type === 'summary') reset();
    const made = entry.type === 'result' && records.get(entry.callId);
    if (!made) continue;
    const repetition = seen.get(identityOf(made)) ?? { count: 0, results: new Set(), readOnly: made.call.readOnly };
    seen.set(identityOf(made), repetition);
    if (entry.error !== 'repeated' && !repetition.results.has(entry.content)) reset();
    else if (made.started) reset(true);
    repetition.results.add(entry.content);
    repetition.declined ||= entry.error === 'declined';
    repetition.count++;
  }
  return seen.get(identityOf(record)) ?? { count: 0, results: new Set() };
}

const identities = new WeakMap<object, string>();

/** The same for calls that differ only in spacing or the order of keys. */
export function identityOf({ call, arguments: text }: CallRecord): string {
  const edited = text !== call.arguments;
  const identity = (!edited && identities.get(call)) || `${call.name} ${canonical(text)}`;
  if (!edited) identities.set(call, identity);
  return identity;
}

function canonical(text: string): string {
  try {
    // Parsing would make two long ids look the same.
    return mayHoldLongNumber(text) ? text.replace(/\s/g, '') : fingerprint(JSON.parse(text));
  } catch {
    return text;
  }
}
