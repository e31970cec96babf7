import { ignore } from '../../common/ignore.ts';
import { loadExtras } from '../load-extras.ts';
import type { Entry } from '../journal/entries.ts';
import type { Services } from '../services.ts';
import type { Journal } from '../journal/journal.ts';
import { runIdsOf } from '../journal/run-ids.ts';
import { awaitsAnswer, openCalls } from '../journal/run.ts';

/** Emits an event for what this tab wrote, and for each question that waits. */
export function announce(services: Services, journal: Journal, written: readonly Entry[]): void {
  const { emit } = services;
  for (const entry of written) {
    if (entry.type === 'user' || (entry.type === 'turn' && entry.text)) {
      emit('message', {
        ...runIdsOf(journal, entry.id),
        role: entry.type === 'user' ? 'user' : 'assistant',
        text: entry.text,
      });
    } else if (entry.type === 'result') {
      const { callId, content: result, error, durationMs } = entry;
      const turn = journal.path.findLast((earlier) => earlier.type === 'turn');
      const name = turn?.calls.find(({ id }) => id === callId)?.name ?? '';
      emit('tool-result', { ...runIdsOf(journal, entry.id), callId, name, result, error, durationMs });
    }
  }
  if (!openCalls(journal.run).some(awaitsAnswer)) return;
  loadExtras().then(({ announceQuestions }) => announceQuestions(services, journal), ignore);
}
