import { clip } from '../../common/clip.ts';
import { messageOf } from '../../common/error-message.ts';
import { toPlainData } from '../../common/plain-data.ts';
import type { ToolCall } from '../api.ts';
import type { ResultFact } from '../journal/entries.ts';
import type { Services } from '../services.ts';
import { ToolError, type Tool } from '../tools/tool.ts';

/** Sent for a tool that returns nothing. */
export const VOID_RESULT = '{"ok":true}';

const MAX_RESULT_LENGTH = 32_000;
/** A gateway got no answer from the server behind it, which may have done the work all the same. */
const GATEWAY_STATUSES = [502, 504, 520, 524];

export function failure(callId: string, error: unknown): ResultFact {
  const code = error instanceof ToolError ? error.code : 'failed';
  return { type: 'result', callId, error: code, content: bounded(messageOf(error)) };
}

export function hasCard({ options }: Services, tool: Tool): boolean {
  return !!(tool.toModel || tool.render || options().renderers?.[tool.name]);
}

/** Makes a result of whatever a tool returned. Throws if that stands for a failure, or if reading it does. */
export async function resultOf(
  services: Services,
  tool: Tool,
  call: ToolCall,
  returned: unknown,
  forModel = (value: unknown): Promise<unknown> => redact(services, call, value),
): Promise<ResultFact> {
  const value = await contentsOf(returned);
  let content: string;
  try {
    const sent = await forModel(value);
    content = typeof sent === 'string' ? sent : (JSON.stringify(sent) ?? VOID_RESULT);
  } catch (error) {
    services.warn(`The result of "${call.name}" was withheld: ${messageOf(error)}`);
    // The error may quote what a hook meant to redact, so the model is not told it.
    content = 'The tool ran, but its result cannot be shown.';
    // A write is still reported as done, because a failure would invite the model to do it twice.
    if (tool.readOnly && !services.options().hooks?.afterCall) throw new Error(`${content} ${messageOf(error)}`);
  }
  throwIfFailed(returned, value ? content : '', tool.readOnly);
  return { type: 'result', callId: call.callId, content: bounded(content) };
}

/** A tool that returns an error, or a response with an error status, has failed as surely as one that throws. */
export function throwIfFailed(returned: unknown, body = '', readOnly = false): void {
  if (returned instanceof Error) throw returned;
  if (returned instanceof Response && returned.status >= 400) {
    const message = `The server answered with status ${returned.status}. ${body}`.trim();
    if (readOnly || !GATEWAY_STATUSES.includes(returned.status)) throw new Error(message);
    throw new ToolError('outcome_unknown', `The call may have taken effect. ${message}`);
  }
}

/** Reads to the end what a tool returned unread. A generator gives its return value or, without one, what it yielded. */
export async function contentsOf(returned: unknown): Promise<unknown> {
  if (returned instanceof Response) return (await returned.text()) || undefined;
  if (
    !(Symbol.asyncIterator in Object(returned)) &&
    !String(Object(returned)[Symbol.toStringTag]).endsWith('Generator')
  ) {
    return returned;
  }
  const source = returned as AsyncIterable<unknown> & Iterable<unknown>;
  const iterator = source[Symbol.asyncIterator]?.() ?? source[Symbol.iterator]();
  const yielded: unknown[] = [];
  for (;;) {
    const { done, value } = await iterator.next();
    if (done) return value ?? (yielded.length > 1 ? yielded : yielded[0]);
    if (yielded.push(value) > MAX_RESULT_LENGTH) throw new Error('The tool never stopped yielding.');
  }
}

/** The site's hook sees the data as the model would, so that nothing in a `Map` slips past it. */
export async function redact({ options }: Services, call: ToolCall, value: unknown): Promise<unknown> {
  const { hooks } = options();
  if (!hooks?.afterCall) return toPlainData(value);
  let data = value;
  try {
    data = toPlainData(value);
  } catch {
    // The hook may know how to write it.
  }
  const changed = await hooks.afterCall(call, data);
  return toPlainData(changed === undefined ? data : changed);
}

function bounded(text: string): string {
  if (text.length <= MAX_RESULT_LENGTH) return text;
  const note = `[Cut to the first ${MAX_RESULT_LENGTH} of ${text.length} characters. Ask for less to see the rest.]`;
  return `${clip(text, MAX_RESULT_LENGTH)}\n${note}`;
}
