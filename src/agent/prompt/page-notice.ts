import { randomId } from '../../common/random-id.ts';
import type { ActiveRun } from '../active-run.ts';
import type { Fact, NoticeFact } from '../journal/entries.ts';
import { toolsAreOff, type CallRecord } from '../journal/run.ts';
import { contextOf } from './context.ts';
import type { Tool } from '../tools/tool.ts';
import { capabilityOf } from '../tools/toolbox.ts';

/**
 * The page, to go with a message that the model has not answered yet, which saves it a step. The reading passes the gate
 * and the site's hooks like any call. There is none if it would need approval, or if the model has seen just this page.
 */
export async function pageNotices(
  active: ActiveRun,
  tool: Tool,
  passGate: (record: CallRecord) => Promise<Fact | undefined>,
): Promise<NoticeFact[]> {
  const { services, journal } = active;
  const isAnswered = journal.run!.entries.findLast(({ type }) => type === 'user' || type === 'turn')?.type === 'turn';
  if (isAnswered || toolsAreOff(journal.run!) || services.options().pageContext === 'address') return [];
  if ((await services.access()).judge(capabilityOf(tool)).verdict !== 'allow') return [];

  const call = { id: randomId(), wireId: '', name: tool.name, arguments: '{}', readOnly: true };
  const outcome = await passGate({ call, arguments: call.arguments });
  if (outcome?.type !== 'result') return [];
  const { content: text, error, durationMs } = outcome;
  services.emit('tool-result', {
    ...active.ids,
    callId: call.id,
    name: tool.name,
    result: text,
    error,
    durationMs,
  });
  const { entries, trimBefore } = contextOf(journal.path);
  // After a write, the model may believe that the page has changed though it has changed back.
  const since = Math.max(
    trimBefore,
    entries.findLast(({ type }) => type === 'start')?.id ?? 0,
    entries.findLast((entry) => entry.type === 'notice' && entry.kind === 'page')?.id ?? 0,
  );
  const isSeen = entries.some(
    (entry) =>
      entry.id >= since && text === (entry.type === 'result' ? entry.content : entry.type === 'notice' && entry.text),
  );
  return error || isSeen ? [] : [{ type: 'notice', kind: 'page', text }];
}
