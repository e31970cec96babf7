import { parseExactJson } from '../../common/exact-json.ts';
import type { Question } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import { awaitsAnswer, openCalls } from '../journal/run.ts';
import { runIdsOf } from '../journal/run-ids.ts';
import type { Services } from '../services.ts';

const announced = new WeakSet<Question>();

/** A waiting question gets one event in every tab, and again after a reload. */
export function announceQuestions({ emit }: Services, journal: Journal): void {
  for (const { call, question } of openCalls(journal.run).filter(awaitsAnswer)) {
    if (!question || announced.has(question)) continue;
    announced.add(question);
    const { callId, summary } = question;
    emit(question.type === 'ask' ? 'question' : 'approval', {
      ...runIdsOf(journal),
      callId,
      name: call.name,
      args: parseExactJson(question.arguments),
      summary,
    });
  }
}
