import { messageOf } from '../../common/error-message.ts';
import type { ActiveRun } from '../active-run.ts';
import type { NoticeFact } from '../journal/entries.ts';
import { latestRequest } from '../journal/run.ts';
import { loadExtras } from '../load-extras.ts';
import type { Tool } from '../tools/tool.ts';
import { contextOf } from './context.ts';

/** What the model must know besides the conversation, and has not been told as it is now. */
export async function dueNotices(active: ActiveRun, tools: readonly Tool[]): Promise<NoticeFact[]> {
  const { journal } = active;
  const mayHaveUnseen = journal.offPath.length || journal.path.some(({ type }) => type === 'undo');
  const told = contextOf(journal.path).entries.filter((entry) => entry.type === 'notice');
  const wasToldOfApp = told.some(({ kind }) => kind === 'app');
  const mayHaveApp =
    wasToldOfApp ||
    active.services.options().contexts?.length ||
    journal.path.some((entry) => 'context' in entry && entry.context);
  const notices: NoticeFact[] = [
    { type: 'notice', kind: 'app', text: mayHaveApp ? await (await loadExtras()).appNotice(active, wasToldOfApp) : '' },
    { type: 'notice', kind: 'context', text: toolContexts(active, tools) },
    { type: 'notice', kind: 'effects', text: mayHaveUnseen ? (await loadExtras()).unseenEffects(journal) : '' },
  ];
  return notices.filter(({ kind, text }) => text && text !== told.findLast((notice) => notice.kind === kind)?.text);
}

function toolContexts({ services, journal }: ActiveRun, tools: readonly Tool[]): string {
  const contexts = tools.map((tool) => {
    try {
      return tool.context?.({ askedAt: latestRequest(journal.run!).at });
    } catch (error) {
      services.warn(`Tool "${tool.name}": context() threw ${messageOf(error)}`);
    }
  });
  return [...new Set(contexts)].filter(Boolean).join('\n');
}
