import { parseExactJson } from '../../common/json.ts';
import type { Entry, Question } from '../journal/entries.ts';
import type { Services } from '../services.ts';
import type { Journal } from '../journal/journal.ts';
import { awaitsAnswer, openCalls } from '../journal/run.ts';

const announced = new WeakSet<Question>();

/** Emits an event for what this tab wrote. A waiting question gets one in every tab, and again after a reload. */
export function announce({ emit }: Services, { thread, path, run }: Journal, written: readonly Entry[]): void {
  const threadId = thread.id;
  for (const entry of written) {
    if (entry.type === 'user' || (entry.type === 'turn' && entry.text)) {
      emit('message', { threadId, role: entry.type === 'user' ? 'user' : 'assistant', text: entry.text });
    } else if (entry.type === 'result') {
      const { callId, content: result, error, durationMs } = entry;
      const turn = path.findLast((earlier) => earlier.type === 'turn');
      const name = turn?.calls.find(({ id }) => id === callId)?.name ?? '';
      emit('tool-result', { threadId, callId, name, result, error, durationMs });
    }
  }
  for (const { call, question } of openCalls(run).filter(awaitsAnswer)) {
    if (!question || announced.has(question)) continue;
    announced.add(question);
    const { callId, summary } = question;
    emit(question.type === 'ask' ? 'question' : 'approval', {
      threadId,
      callId,
      name: call.name,
      args: parseExactJson(question.arguments),
      summary,
    });
  }
}
