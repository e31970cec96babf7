import { clip } from '../../common/clip.ts';
import type { NoticeFact } from '../journal/entries.ts';
import { isCorrectable, latestRequest, type Run } from '../journal/run.ts';
import type { Tool } from '../tools/tool.ts';

const QUOTED_LENGTH = 400;

/**
 * The visitor's request again, after a result that leaves more to do. A small model answers whatever it read last: given
 * a result it describes that, and given the request it makes the next call.
 */
export function requestReminders(run: Run, tools: readonly Tool[]): NoticeFact[] {
  const { call, result } = run.steps.at(-1)?.calls.at(-1) ?? {};
  const leadsOn = tools.find(({ name }) => name === call?.name)?.leadsOn;
  const request = latestRequest(run);
  if (!result || !leadsOn || request.type !== 'user' || run.entries.at(-1)!.type !== 'result') return [];
  const calls = run.steps.at(-1)!.calls;
  const errors = calls.flatMap((record) => record.result?.error ?? []);
  const leavesMore = errors.length ? errors.every(isCorrectable) : leadsOn(result.content);
  return leavesMore
    ? [{ type: 'notice', kind: 'reminder', text: `The request is still: ${clip(request.text, QUOTED_LENGTH)}` }]
    : [];
}
