import type { UndoFact } from '../journal/entries.ts';
import type { Services } from '../services.ts';
import type { Journal } from '../journal/journal.ts';
import { effectsOf } from '../journal/effects.ts';
import type { CallRecord } from '../journal/run.ts';
import { contentsOf, throwIfFailed } from './results.ts';
import { argumentsFor } from './secrets.ts';
import { messageOf } from '../../common/error-message.ts';
import { capabilityOf } from '../tools/toolbox.ts';

/** Undoes a call at the visitor's request. That is claimed first, so it happens at most once in the whole thread. */
export async function undoCall(services: Services, journal: Journal, callId: string): Promise<boolean> {
  let record: CallRecord | undefined;
  const claimed = await journal.update(() => {
    record = effectsOf(journal).find(({ call }) => call.id === callId);
    const available = journal.run?.stop && record?.result?.undo && (!record.undo || record.undo.state === 'refused');
    return available ? { facts: [{ type: 'undo', callId, state: 'started' }] } : undefined;
  });
  if (!claimed) return false;

  const { call, result } = record!;
  let outcome: UndoFact = { type: 'undo', callId, state: 'done' };
  try {
    const access = await services.access();
    const tool = (await services.toolbox.all(access)).find(({ name }) => name === call.name);
    if (!tool?.undo || access.judge(capabilityOf(tool)).verdict === 'deny')
      throw new Error('It cannot be undone on this page.');
    const args = await argumentsFor(services, journal, tool, record!);
    const returned = await tool.undo(args, { callId, result: result!.content, memo: result!.undo!.memo });
    await contentsOf(returned);
    throwIfFailed(returned);
  } catch (error) {
    outcome = { ...outcome, state: 'refused', message: messageOf(error) };
  }
  await journal.update(() => (journal.path.length ? { facts: [outcome] } : undefined));
  return outcome.state === 'done';
}
