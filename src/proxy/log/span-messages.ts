import { callsOf, type Message } from '../protocol/chat-request.ts';
import type { Delta } from '../protocol/chunk.ts';

/** A conversation in the GenAI conventions' JSON. An attachment is named by its kind, and its bytes are left out. */
export function inputMessages(messages: Message[]): string {
  return JSON.stringify(messages.map((message) => ({ role: message.role, parts: partsOf(message) })));
}

/** A streamed reply in the same form, as far as it got. */
export function outputMessages(deltas: Delta[], finishReason = 'error'): string {
  const content = deltas.map((delta) => (typeof delta.content === 'string' ? delta.content : '')).join('');
  const calls = new Map<number, { type: 'tool_call'; id?: string; name?: string; arguments: string }>();
  for (const { index, id, function: piece } of deltas.flatMap((delta) => delta.tool_calls ?? [])) {
    const call = calls.get(index) ?? { type: 'tool_call', id, name: piece?.name, arguments: '' };
    call.arguments += piece?.arguments ?? '';
    calls.set(index, call);
  }
  const parts = [...textParts(content), ...calls.values()];
  return JSON.stringify([{ role: 'assistant', parts, finish_reason: finishReason }]);
}

function partsOf(message: Message): object[] {
  if (message.role === 'tool') {
    return [{ type: 'tool_call_response', id: message.tool_call_id, response: message.content }];
  }
  if (message.role === 'user') {
    return message.content.flatMap((part) => (part.type === 'text' ? textParts(part.text) : { type: part.type }));
  }
  const calls = callsOf(message).map(({ id, function: call }) => ({ type: 'tool_call', id, ...call }));
  return [...textParts(message.content), ...calls];
}

function textParts(content: string | null | undefined): object[] {
  return content ? [{ type: 'text', content }] : [];
}
