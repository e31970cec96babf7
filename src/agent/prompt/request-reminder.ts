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
  const request = latestRequest(run);
  if (request.type !== 'user' || run.entries.at(-1)!.type !== 'result') return [];
  // An edit of a call has changed what the visitor wants.
  if (run.steps.some(({ calls }) => calls.some((record) => record.arguments !== record.call.arguments))) return [];
  const { calls } = run.steps.at(-1)!;
  const errors = calls.flatMap(({ result }) => result!.error ?? []);
  // A refusal is never to be worked around.
  if (!errors.every(isCorrectable)) return [];
  // A model that looks several things up at once needs no leading, and would only look them up again.
  if (!errors.length && calls.length > 1 && calls.every(({ call }) => call.readOnly)) return [];
  const { call, result } = calls.at(-1)!;
  const words = tools
    .find(({ name }) => name === call.name)
    ?.leadOn?.({ text: result!.content, failed: errors.length > 0 });
  return words ? [{ type: 'notice', kind: 'reminder', text: `${words}\n\n${clip(request.text, QUOTED_LENGTH)}` }] : [];
}
