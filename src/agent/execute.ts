import type { ToolCall } from './api.ts';
import type { ResultFact } from './entries.ts';
import type { Host } from './host.ts';
import type { CallRecord } from './run.ts';
import { validate } from './schema.ts';
import { clip, messageOf } from './text.ts';
import { ToolError, type Tool, type ToolContext } from './tool.ts';

const TIMEOUT_MS = 60_000;
const MAX_RESULT_LENGTH = 32_000;

/** Runs a tool that the gate has cleared. Whatever the tool does, this resolves to a result, and in time. */
export async function execute(
  host: Host,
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
    const value = await new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      Promise.resolve(tool.execute(args, { signal, callId, allows, saveForUndo })).then(resolve, reject);
    });
    result = { ...(await success(host, call, value)), undo: tool.undo && undo };
  } catch (error) {
    result = failure(callId, error);
  }
  clearTimeout(timer);
  runSignal.removeEventListener('abort', stop);
  return { ...result, durationMs: Math.round(performance.now() - startedAt) };
}

/** Answers a call that was started by a page that is gone. It never runs again. */
export async function recover(host: Host, record: CallRecord, tool: Tool | undefined): Promise<ResultFact> {
  const { id: callId, name } = record.call;
  if (tool?.recover) {
    const args: unknown = await validate(tool.inputSchema, JSON.parse(record.arguments)).catch(() => {});
    const value: unknown =
      args &&
      (await Promise.resolve()
        .then(() => tool.recover!(args, { callId }))
        .catch(() => {}));
    if (value !== undefined) return success(host, { callId, name, args }, value);
  }
  throw new ToolError(
    'outcome_unknown',
    'The page closed while this call ran, so it may or may not have taken effect. Check if you can, and tell the visitor.',
  );
}

export function failure(callId: string, error: unknown): ResultFact {
  const code = error instanceof ToolError ? error.code : 'failed';
  return { type: 'result', callId, error: code, content: bounded(messageOf(error)) };
}

async function success(host: Host, call: ToolCall, value: unknown): Promise<ResultFact> {
  try {
    const changed: unknown = await host.options().hooks?.afterCall?.(call, value);
    const sent = changed === undefined ? value : changed;
    const content = typeof sent === 'string' ? sent : (JSON.stringify(sent) ?? '{"ok":true}');
    return { type: 'result', callId: call.callId, content: bounded(content) };
  } catch (error) {
    // The hook may be there to redact, so neither the result nor this error goes to the model.
    host.warn(`The result of "${call.name}" was withheld: ${messageOf(error)}`);
    throw new ToolError('failed', 'The tool ran, but its result could not be passed on. Do not run it again.');
  }
}

function bounded(text: string): string {
  if (text.length <= MAX_RESULT_LENGTH) return text;
  const note = `[Cut to the first ${MAX_RESULT_LENGTH} of ${text.length} characters. Ask for less to see the rest.]`;
  return `${clip(text, MAX_RESULT_LENGTH)}\n${note}`;
}
