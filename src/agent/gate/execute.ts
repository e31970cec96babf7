import { unlessAborted } from '../../common/abort.ts';
import type { ToolCall } from '../api.ts';
import type { ResultFact } from '../journal/entries.ts';
import type { Services } from '../services.ts';
import { clip } from '../../common/clip.ts';
import { messageOf } from '../../common/error-message.ts';
import { ToolError, type Tool, type ToolContext } from '../tools/tool.ts';

/** Sent for a tool that returns nothing. */
export const VOID_RESULT = '{"ok":true}';

const TIMEOUT_MS = 60_000;
const MAX_RESULT_LENGTH = 32_000;

/** Runs a tool that the gate has cleared. Whatever the tool does, this resolves to a result, and in time. */
export async function execute(
  services: Services,
  tool: Tool,
  call: ToolCall,
  { signal: runSignal, allows }: Pick<ToolContext, 'signal' | 'allows'>,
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
    undo.memo = JSON.parse(JSON.stringify(memo) ?? 'null');
  };
  let result: ResultFact;
  try {
    runSignal.throwIfAborted();
    const run = async (): Promise<ResultFact> =>
      success(services, call, await tool.execute(args, { signal, callId, allows, saveForUndo }));
    result = { ...(await unlessAborted(run(), signal)), undo: tool.undo && undo };
  } catch (error) {
    // A tool that got far enough to save something can undo the part that it did.
    result = { ...failure(callId, error), undo: tool.undo && 'memo' in undo ? undo : undefined };
  }
  clearTimeout(timer);
  runSignal.removeEventListener('abort', stop);
  return { ...result, durationMs: Math.round(performance.now() - startedAt) };
}

export function failure(callId: string, error: unknown): ResultFact {
  const code = error instanceof ToolError ? error.code : 'failed';
  return { type: 'result', callId, error: code, content: bounded(messageOf(error)) };
}

export async function success(services: Services, call: ToolCall, value: unknown): Promise<ResultFact> {
  let content: string;
  try {
    const changed: unknown = await services.options().hooks?.afterCall?.(call, value);
    const sent = changed === undefined ? value : changed;
    content = typeof sent === 'string' ? sent : (JSON.stringify(sent) ?? VOID_RESULT);
  } catch (error) {
    // The hook may be there to redact, so neither the result nor this error goes to the model.
    // It is not a failure either, which would invite the model to do the same thing twice.
    services.warn(`The result of "${call.name}" was withheld: ${messageOf(error)}`);
    content = 'The tool ran, but its result cannot be shown.';
  }
  return { type: 'result', callId: call.callId, content: bounded(content) };
}

function bounded(text: string): string {
  if (text.length <= MAX_RESULT_LENGTH) return text;
  const note = `[Cut to the first ${MAX_RESULT_LENGTH} of ${text.length} characters. Ask for less to see the rest.]`;
  return `${clip(text, MAX_RESULT_LENGTH)}\n${note}`;
}
