import type { Answer, Entry, Question } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import { awaitsAnswer, openCalls, type CallRecord } from '../journal/run.ts';

/**
 * Stores a person's answer to the question that a call waits on, from any tab. Does nothing if another tab has answered
 * first. `answerTo` gives the answer, or throws to leave the question open.
 */
export async function storeAnswer(
  journal: Journal,
  callId: string,
  type: Question['type'],
  answerTo: (record: CallRecord) => Promise<Answer>,
): Promise<void> {
  const waiting = (): CallRecord | undefined =>
    openCalls(journal.run).find(
      (open) => open.call.id === callId && awaitsAnswer(open) && open.question!.type === type,
    );
  const record = waiting();
  if (!record) return;
  const answer = await answerTo(record);
  // The answer is to the question that was showing, and not to one that has replaced it since. Only its time
  // tells it apart, since a sync may have read it afresh under another id.
  await journal.update(() => (askedAt(waiting()) === askedAt(record) ? { facts: [answer] } : undefined));
}

function askedAt(record: CallRecord | undefined): number | undefined {
  return (record?.question as Entry | undefined)?.at;
}
