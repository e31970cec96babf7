import type { ChatRequest, Message, Part } from '../proxy/protocol/chat-request.ts';

/** Fewer models read files than images, so files go first. */
const KINDS = ['file', 'image_url'] as const;

/**
 * Puts a note in place of each attachment of one kind, or gives nothing if there are none. An attachment stays in its
 * thread, so one that the model refuses would otherwise fail every later request too.
 */
export function withFewerAttachments(request: ChatRequest): ChatRequest | undefined {
  const parts = request.messages.flatMap((message) => (message.role === 'user' ? message.content : []));
  const kind = KINDS.find((kind) => parts.some(({ type }) => type === kind));
  if (!kind) return undefined;
  const messages = request.messages.map((message): Message => {
    if (message.role !== 'user') return message;
    return { ...message, content: message.content.map((part) => (part.type === kind ? noteFor(part) : part)) };
  });
  return { ...request, messages };
}

function noteFor(part: Part): Part {
  const name = part.type === 'file' ? JSON.stringify(part.file.filename) : 'an image';
  return { type: 'text', text: `[The visitor attached ${name}, which you cannot read. Say so if you have not yet.]` };
}
