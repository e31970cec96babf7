import { DEFAULT_INSTRUCTIONS } from '../../policy/wire.ts';
import { pointerTo, preview } from './left-out.ts';
import {
  contributionsOf,
  sentImage,
  sentLength,
  sentResultLength,
  type Context,
  type Contribution,
} from './context.ts';
import type { Entry, UserFact } from '../journal/entries.ts';
import type { ContentPart, WireMessage } from '../model.ts';
import { quoteCall, readSteps, type CallRecord, type Step } from '../journal/run.ts';
import { clip } from '../../common/clip.ts';

const LEFT_OUT = '[Left out to save space.]';
const NO_REPLY = '[No reply yet.]';

interface Extras {
  instructions?: string;
  /** Reasoning state goes back to this author alone. */
  author: string;
  /** Media that was left out, and that the model has asked to see. */
  recalled: Contribution[];
}

/** Writes a context as Chat Completions messages. New entries only add to the end, which keeps prompt caches warm. */
export function toMessages(context: Context, { instructions, author, recalled }: Extras): WireMessage[] {
  const { entries } = context;
  const system = [DEFAULT_INSTRUCTIONS, instructions?.trim()].filter(Boolean).join('\n\n');
  const messages: WireMessage[] = [{ role: 'system', content: system }];
  const steps = new Map(readSteps(entries).map((step) => [step.turn.id, step]));
  const records = new Map([...steps.values()].flatMap(({ calls }) => calls.map((made) => [made.call.id, made])));
  // Notices have no role of their own. They are held until the next user message, or until the model's next turn.
  let notices = context.text ? [summaryText(context)] : [];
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
      if (partialText?.trim()) {
        deliverNotices();
        messages.push({ role: 'assistant', content: partialText });
      }
      addUserMessage(messages, userContent(entry, context));
      deliverNotices();
    } else if (entry.type === 'turn' && (entry.text.trim() || entry.calls.length)) {
      deliverNotices();
      messages.push(...stepMessages(steps.get(entry.id)!, author, context));
    } else if (entry.type === 'notice') {
      notices.push(entry.text);
    } else if (entry.type === 'undo' && entry.state === 'done') {
      const record = records.get(entry.callId);
      notices.push(`[The visitor undid ${record ? quoteCall(record) : 'an earlier call'}]`);
    }
    partialText = entry.type === 'stop' && entry.status === 'stopped' ? entry.partialText : undefined;
  }
  deliverNotices();
  const latest = messages.findLast((message) => message.role === 'user')!;
  if (recalled.length) latest.content = [...recalled.map((media) => contentPart(media)), ...asParts(latest.content)];
  return messages;
}

/** Many chat templates refuse two user messages with no reply in words between them, as after an error or a Stop. */
function addUserMessage(messages: WireMessage[], parts: ContentPart[]): void {
  const last = messages.at(-1)!;
  if (last.role === 'tool') messages.push({ role: 'assistant', content: NO_REPLY });
  if (last.role === 'user') last.content = asContent([...asParts(last.content), ...parts]);
  else messages.push({ role: 'user', content: asContent(parts) });
}

function asParts(content: string | ContentPart[]): ContentPart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

/** Not every compatible server takes parts, so they are used only where they must be. */
function asContent(parts: ContentPart[]): string | ContentPart[] {
  return parts.every((part) => part.type === 'text') ? parts.map((part) => part.text).join('\n\n') : parts;
}

function summaryText({ text, leftOut = [] }: Context): string {
  const pointers = leftOut.map(({ id, name }) => `[Left out: ${JSON.stringify(name)}. ${pointerTo(id)}]`);
  return ['[Summary of the conversation so far]', text, ...pointers].join('\n');
}

function userContent(entry: Entry<UserFact>, context: Context): ContentPart[] {
  return contributionsOf(entry)
    .filter(({ isFile, data }) => isFile || data)
    .flatMap((part): ContentPart[] => {
      const sent = contentPart(part, sentLength(part, context));
      // A picture has no field for its name, by which a tool can be given the original.
      return sent.type === 'image_url'
        ? [{ type: 'text', text: `[Attached picture ${JSON.stringify(part.name)}]` }, sent]
        : [sent];
    });
}

function contentPart(part: Contribution, length = Infinity): ContentPart {
  const { id, name, kind, data, isFile } = part;
  if (kind === 'image' && length) return { type: 'image_url', image_url: { url: data } };
  if (kind === 'pdf' && length) return { type: 'file', file: { filename: name, file_data: data } };
  const text = kind === 'text' ? preview(part, length) : `${LEFT_OUT} ${pointerTo(id)}`;
  return { type: 'text', text: isFile ? `[Attached file ${JSON.stringify(name)}]\n${text}\n[End of file]` : text };
}

function stepMessages({ turn, calls }: Step, author: string, context: Context): WireMessage[] {
  const sameAuthor = turn.author === author;
  const toolCalls = calls.map(({ call, arguments: used }) => ({
    id: call.wireId,
    type: 'function' as const,
    // Providers refuse a history that holds a bad name or bad JSON, even though their own model wrote it.
    function: { name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed', arguments: sendable(call, used) },
    extra_content: sameAuthor ? call.extra : undefined,
  }));
  // A result can only hold text, so its picture follows in a message.
  const pictures = calls.flatMap(({ call, result }): ContentPart[] => {
    const url = result && sentImage(result, context);
    return url
      ? [
          { type: 'text', text: `[The picture from ${call.name}]` },
          { type: 'image_url', image_url: { url } },
        ]
      : [];
  });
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
    ...(pictures.length ? [{ role: 'user' as const, content: pictures }] : []),
  ];
}

const sendableArguments = new WeakMap<object, string>();

/** The arguments that the call ran with. A small model believes its own call over any note in the result. */
function sendable(call: CallRecord['call'], used: string): string {
  if (used !== call.arguments) return used;
  if (!sendableArguments.has(call)) {
    let isObject = false;
    try {
      isObject = used.trimStart().startsWith('{') && !!JSON.parse(used);
    } catch {
      // The call's result has told the model what was wrong.
    }
    sendableArguments.set(call, isObject ? used : '{}');
  }
  return sendableArguments.get(call)!;
}

function resultContent({ call, arguments: used, result }: CallRecord, context: Context): string {
  const { error, content } = result ?? { error: 'stopped', content: 'This call has no result.' };
  const length = result ? sentResultLength(result, context) : Infinity;
  const edit =
    used === call.arguments ? '' : `\n\n[The visitor changed their request to ${used}. Only that was tried.]`;
  const message = (length < content.length ? clip(content, length) + LEFT_OUT : content) + edit;
  return error ? JSON.stringify({ is_error: true, code: error, message }) : message;
}
