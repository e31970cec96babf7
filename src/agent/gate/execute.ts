import { unlessAborted } from '../../common/abort.ts';
import type { ToolCall } from '../api.ts';
import type { ResultFact } from '../journal/entries.ts';
import type { Services } from '../services.ts';
import { toPlainData } from '../../common/plain-data.ts';
import { ToolError, type Tool, type ToolContext } from '../tools/tool.ts';
import { loadExtras } from '../load-extras.ts';
import { failure, type resultOf } from './results.ts';

const TIMEOUT_MS = 60_000;

/** Runs a tool that the gate has cleared. Whatever the tool does, this resolves to a result, and in time. */
export async function execute(
  services: Services,
  tool: Tool,
  call: ToolCall,
  { signal: runSignal, ...context }: Omit<ToolContext, 'callId' | 'saveForUndo' | 'attachImage'>,
  makeResult: typeof resultOf,
): Promise<ResultFact> {
  const { callId, args } = call;
  const { timeoutMs = TIMEOUT_MS } = tool;
  const startedAt = performance.now();
  const controller = new AbortController();
  const stop = (): void => controller.abort(new ToolError('stopped', 'The run was stopped.'));
  const timer = setTimeout(
    () => {
      const advice = tool.readOnly
        ? 'Ask for less, or try later.'
        : 'It may still take effect, so check before retrying.';
      controller.abort(new ToolError('timeout', `The tool did not finish within ${timeoutMs} ms. ${advice}`));
    },
    // A longer delay overflows and fires at once.
    Math.min(timeoutMs, 2 ** 31 - 1),
  );
  runSignal.addEventListener('abort', stop);
  const { signal } = controller;
  const undo: ResultFact['undo'] = {};
  const saveForUndo = (memo: unknown): void => {
    undo.memo = JSON.parse(JSON.stringify(toPlainData(memo)) ?? 'null');
  };
  let image: string | undefined;
  const attachImage = (dataUrl: string): void => void (image = dataUrl);
  let result: ResultFact;
  try {
    runSignal.throwIfAborted();
    const run = async (): Promise<ResultFact> => {
      const returned = await tool.execute!(args, { ...context, signal, callId, saveForUndo, attachImage });
      if (!image) return makeResult(services, tool, call, returned);
      return (await loadExtras()).resultWithImage(services, tool, call, { text: returned, image });
    };
    result = { ...(await unlessAborted(run(), signal)), undo: tool.undo && undo };
  } catch (error) {
    // A tool that got far enough to save something can undo the part that it did.
    result = { ...failure(callId, error), undo: tool.undo && 'memo' in undo ? undo : undefined };
  }
  clearTimeout(timer);
  runSignal.removeEventListener('abort', stop);
  return { ...result, durationMs: Math.round(performance.now() - startedAt) };
}
