import { boundedParser } from '../../limits/bounded-json.ts';
import type { Limits } from '../../limits/limits.ts';
import type { Call, Message } from '../../protocol/chat-request.ts';
import { isObject } from '../../../common/is-object.ts';
import { withStateOf } from './reasoning-state.ts';

export interface HistoryRules {
  /** The call ids that the upstream accepts. Nine alphanumerics must be among them. */
  callId: RegExp;
  /** Whose reasoning state to keep, if anyone's. */
  maker: string | undefined;
  limits: Limits;
}

/**
 * Makes a thread acceptable to an upstream that may not have written it. A message's repair depends only on what
 * came before it, so each request still extends the last and prompt caches stay warm.
 */
export function repairHistory(messages: Message[], { callId, maker, limits }: HistoryRules): Message[] {
  const used = new Set<string>();
  const unanswered = new Map<string, string[]>();
  const parse = boundedParser(limits);
  let serial = 0;

  function repairCall(call: Call): Call {
    let { id } = call;
    while (!callId.test(id) || used.has(id)) id = `c${String(++serial).padStart(8, '0')}`;
    used.add(id);
    if (!unanswered.get(call.id)?.push(id)) unanswered.set(call.id, [id]);
    const name = call.function.name.slice(0, 64).replace(/[^\w-]/g, '_') || 'unnamed';
    return {
      ...call,
      id,
      function: { name, arguments: isObject(parse(call.function.arguments)) ? call.function.arguments : '{}' },
    };
  }

  const repaired = messages.flatMap((message): Message[] => {
    if (message.role === 'tool') {
      return [{ ...message, tool_call_id: unanswered.get(message.tool_call_id)?.shift() ?? message.tool_call_id }];
    }
    if (message.role !== 'assistant') return [message];
    const turn = withStateOf(maker, message);
    if (turn.tool_calls?.length) return [{ ...turn, tool_calls: turn.tool_calls.map(repairCall) }];
    return turn.content?.trim() ? [{ ...turn, tool_calls: undefined }] : [];
  });
  return withUsersJoined(repaired);
}

/** Many chat templates refuse two user messages in a row. */
function withUsersJoined(messages: Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (message.role !== 'user') joined.push(message);
    else if (last?.role !== 'user') joined.push({ role: 'user', content: [...message.content] });
    else for (const part of message.content) last.content.push(part);
  }
  return joined;
}
