import { whenAborted } from '../../common/abort.ts';
import type { ActiveRun } from '../active-run.ts';
import type { Fact, RunError, StopFact } from '../journal/entries.ts';
import { passGate } from '../gate/gate.ts';
import type { Change, Journal } from '../journal/journal.ts';
import { ModelError } from '../model.ts';
import { nextAction, type Action } from './next-action.ts';
import { closingFacts } from '../journal/run.ts';
import { messageOf } from '../../common/error-message.ts';
import { contextOf, contextTokens } from '../prompt/context.ts';
import { takeTurn } from './turn.ts';

const MAX_STEPS = 25;

/**
 * The loop: read the journal, do what it calls for, store the outcome. Returns when the run is closed, or when
 * `signal` says that this tab must let go of it.
 */
export async function drive(active: ActiveRun, signal: AbortSignal, nextChange: () => Promise<void>): Promise<void> {
  const { services, journal } = active;
  const released = whenAborted(signal);
  try {
    await loadContext(active);
    while (active.isOpen && !signal.aborted) {
      const maxSteps = services.options().maxSteps ?? MAX_STEPS;
      const action = nextAction(journal.run!, { maxSteps, hasQueue: journal.thread.queue.length > 0 });
      if (journal.thread.elsewhere) {
        await Promise.race([nextChange(), released]);
      } else if (action.type === 'call') {
        for (const record of action.records) {
          if (!active.inFlight.has(record.call.id)) active.track(record.call.id, passGate(active, record));
        }
        await Promise.race([nextChange(), released, ...active.inFlight.values()]);
      } else {
        // A site's hook may never settle, and must not keep the thread from its next run.
        await Promise.race([perform(active, action, signal), released]);
      }
    }
  } catch (cause) {
    if (!signal.aborted) {
      const stop = { status: 'error', error: toRunError(cause), partialText: partialText(active) } as const;
      await journal.update(() => (active.isOpen ? closing(journal, stop) : undefined));
    }
  }
  // A running call is seen to its end first, or the next tab to drive would find its outcome unknown.
  await Promise.all([...active.inFlight].map(([callId, done]) => active.openCall(callId) && done));
}

/** Closes the open run, if there is one. Messages still queued are kept in the thread, unanswered. */
export function closing(journal: Journal, stop: Omit<StopFact, 'type'>): Change | undefined {
  const queued = queuedFacts(journal);
  // A partial reply came before the queued messages, so it becomes a turn of its own in front of them.
  const partial: Fact[] =
    queued.length && stop.partialText ? [{ type: 'turn', text: stop.partialText, calls: [] }] : [];
  const facts = closingFacts(journal.path, partial.length ? { ...stop, partialText: undefined } : stop);
  if (facts.length) return { facts: facts.toSpliced(-1, 0, ...partial, ...queued), thread: { queue: [] } };
}

export function partialText({ liveTurn, journal }: ActiveRun): string | undefined {
  return (liveTurn?.parent === journal.thread.head && liveTurn.text) || undefined;
}

/** Loads as much of the thread as a request can hold. The gate looks that far back for earlier writes. */
function loadContext({ journal, contextBudget }: ActiveRun): Promise<void> {
  return journal.extend((path) => {
    const context = contextOf(path);
    return path[0]!.id <= context.keepFrom || contextTokens(context) > contextBudget * 1.25;
  });
}

function toRunError(cause: unknown): RunError {
  if (!(cause instanceof ModelError)) return { code: 'internal', message: messageOf(cause) };
  const { code, message, retryAfterMs } = cause;
  return { code, message, ...(retryAfterMs > 0 && { retryAt: Date.now() + retryAfterMs }) };
}

async function perform(
  active: ActiveRun,
  action: Exclude<Action, { type: 'call' }>,
  signal: AbortSignal,
): Promise<void> {
  const { journal } = active;
  const { revision } = journal.thread;
  // The action was chosen for this state. If a message has been queued since, the loop chooses again.
  const commit = (change: Change | undefined): Promise<boolean> =>
    journal.update(() => (active.isOpen && journal.thread.revision === revision ? change : undefined));

  if (action.type === 'request') {
    await takeTurn(active, signal);
  } else if (action.type === 'dequeue') {
    await commit({ facts: queuedFacts(journal), thread: { queue: [] } });
  } else if (action.type === 'close') {
    await commit(closing(journal, action.stop));
  } else {
    const output = await active.output!;
    await commit(
      await output.read(journal.run!).then(
        () => closing(journal, { status: 'done' }),
        (error): Change => ({ facts: [{ type: 'notice', kind: 'reminder', text: output.reminder(error) }] }),
      ),
    );
  }
}

function queuedFacts({ thread }: Journal): Fact[] {
  return thread.queue.map((message) => ({ type: 'user', queued: true, ...message }));
}
