import type { UndoFact } from '../journal/entries.ts';
import type { Services } from '../services.ts';
import type { Journal } from '../journal/journal.ts';
import { readSteps, type CallRecord } from '../journal/run.ts';
import { readArguments } from '../tools/schema/schema.ts';
import { messageOf } from '../../common/error-message.ts';
import { capabilityOf } from '../tools/toolbox.ts';

/** Undoes a call at the visitor's request. Like the call itself, that is claimed first and so happens at most once. */
export async function undoCall(services: Services, journal: Journal, callId: string): Promise<boolean> {
  let record: CallRecord | undefined;
  const claimed = await journal.update(() => {
    record = readSteps(journal.path)
      .flatMap(({ calls }) => calls)
      .find(({ call }) => call.id === callId);
    const available = journal.run?.stop && record?.result?.undo && (!record.undo || record.undo.state === 'refused');
    return available ? { facts: [{ type: 'undo', callId, state: 'started' }] } : undefined;
  });
  if (!claimed) return false;

  const { call, arguments: text, result } = record!;
  let outcome: UndoFact = { type: 'undo', callId, state: 'done' };
  try {
    const access = await services.access();
    const tool = (await services.toolbox.all(access)).find(({ name }) => name === call.name);
    if (!tool?.undo || access.judge(capabilityOf(tool)).verdict === 'deny')
      throw new Error('It cannot be undone on this page.');
    await tool.undo(await readArguments(tool, text), { callId, result: result!.content, memo: result!.undo!.memo });
  } catch (error) {
    outcome = { ...outcome, state: 'refused', message: messageOf(error) };
  }
  await journal.update(() => (journal.path.length ? { facts: [outcome] } : undefined));
  return outcome.state === 'done';
}
