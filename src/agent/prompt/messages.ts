import { DEFAULT_INSTRUCTIONS } from '../../policy/wire.ts';
import { sentLength, type Context } from './context.ts';
import type { Attachment, Entry, UserFact } from '../journal/entries.ts';
import type { ContentPart, WireMessage } from '../model.ts';
import { readSteps, type CallRecord, type Step } from '../journal/run.ts';
import { clip } from '../../common/clip.ts';

const LEFT_OUT = '[Left out to save space.]';

/**
 * Writes a context as Chat Completions messages. New entries only add to the end, which keeps prompt caches warm.
 * Reasoning state goes back to `author` alone.
 */
export function toMessages(context: Context, instructions: string | undefined, author: string): WireMessage[] {
  const { entries, trimBefore } = context;
  const system = [DEFAULT_INSTRUCTIONS, instructions?.trim()].filter(Boolean).join('\n\n');
  const messages: WireMessage[] = [{ role: 'system', content: system }];
  const steps = new Map(readSteps(entries).map((step) => [step.turn.id, step]));
  const names = new Map([...steps.values()].flatMap(({ calls }) => calls.map(({ call }) => [call.id, call])));
  // Notices have no role of their own. They are held until the next user message, or until the model's next turn.
  let notices = context.text ? [`[Summary of the conversation so far]\n${context.text}`] : [];
  let partialText: string | undefined;

  const deliverNotices = (): void => {
    const last = messages.at(-1)!;
    if (last.role === 'system' || last.role === 'assistant') {
      messages.push({ role: 'user', content: notices.join('\n\n') || 'Continue.' });
    } else if (notices.length) {
      // Some providers refuse a user message straight after a result, so notices join the message before them.
      const notice = notices.join('\n\n');
      if (last.role === 'tool') last.content += `\n\n${notice}`;
      else if (typeof last.content === 'string') last.content = `${notice}\n\n${last.content}`;
      else last.content.unshift({ type: 'text', text: notice });
    }
    notices = [];
  };

  for (const entry of entries) {
    if (entry.type === 'user') {
      if (partialText?.trim()) messages.push({ role: 'assistant', content: partialText });
      messages.push({ role: 'user', content: userContent(entry, entry.id < trimBefore) });
      deliverNotices();
    } else if (entry.type === 'turn' && (entry.text.trim() || entry.calls.length)) {
      deliverNotices();
      messages.push(...stepMessages(steps.get(entry.id)!, author, context));
    } else if (entry.type === 'notice') {
      notices.push(entry.text);
    } else if (entry.type === 'undo' && entry.state === 'done') {
      const call = names.get(entry.callId);
      notices.push(`[The visitor undid ${call ? `${call.name} ${call.arguments.slice(0, 200)}` : 'an earlier call'}]`);
    }
    partialText = entry.type === 'stop' && entry.status === 'stopped' ? entry.partialText : undefined;
  }
  deliverNotices();
  return messages;
}

function userContent({ text, attachments = [] }: Entry<UserFact>, trimmed: boolean): string | ContentPart[] {
  const parts = attachments.map((file): ContentPart =>
    attachmentPart(trimmed ? { ...file, kind: 'text', data: LEFT_OUT } : file),
  );
  if (text) parts.push({ type: 'text', text });
  // Not every compatible server takes parts, so they are used only where they must be.
  return parts.every((part) => part.type === 'text') ? parts.map((part) => part.text).join('\n\n') : parts;
}

function attachmentPart({ name, kind, data }: Attachment): ContentPart {
  if (kind === 'image') return { type: 'image_url', image_url: { url: data } };
  if (kind === 'pdf') return { type: 'file', file: { filename: name, file_data: data } };
  return { type: 'text', text: `[Attached file ${JSON.stringify(name)}]\n${data}\n[End of file]` };
}

function stepMessages({ turn, calls }: Step, author: string, context: Context): WireMessage[] {
  const sameAuthor = turn.author === author;
  const toolCalls = calls.map(({ call }) => ({
    id: call.wireId,
    type: 'function' as const,
    // Providers refuse a history that holds a bad name or bad JSON, even though their own model wrote it.
    function: { name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed', arguments: sendable(call) },
    extra_content: sameAuthor ? call.extra : undefined,
  }));
  return [
    {
      role: 'assistant',
      content: turn.text || null,
      ...(calls.length && { tool_calls: toolCalls }),
      ...(sameAuthor && turn.reasoningState),
    },
    ...calls.map((record): WireMessage => ({
      role: 'tool',
      tool_call_id: record.call.wireId,
      content: resultContent(record, context),
    })),
  ];
}

const sendableArguments = new WeakMap<object, string>();

function sendable(call: CallRecord['call']): string {
  if (!sendableArguments.has(call)) {
    let isObject = false;
    try {
      isObject = call.arguments.trimStart().startsWith('{') && !!JSON.parse(call.arguments);
    } catch {
      // The call's result has told the model what was wrong.
    }
    sendableArguments.set(call, isObject ? call.arguments : '{}');
  }
  return sendableArguments.get(call)!;
}

function resultContent({ call, arguments: used, result }: CallRecord, context: Context): string {
  const { error, content } = result ?? { error: 'stopped', content: 'This call has no result.' };
  const length = result ? sentLength(result, context) : Infinity;
  const message = length < content.length ? clip(content, length) + LEFT_OUT : content;
  const edit = used === call.arguments ? '' : `\n\n[The visitor changed the arguments to ${used}]`;
  return error ? JSON.stringify({ is_error: true, code: error, message: message + edit }) : message + edit;
}
