import { partsOf, textOf, type WireMessage, type WirePart, type WireRequest } from './wire-request.ts';

/** Fewer models read files than images, so files go first. */
const KINDS = ['file', 'image_url'] as const;

export type AttachmentKind = (typeof KINDS)[number];

/** The kind of attachment to blame first when a request is refused, if it has any. */
export function suspectAttachment({ messages }: WireRequest): AttachmentKind | undefined {
  return KINDS.find((kind) => messages.some((message) => holds(message, kind)));
}

/**
 * Puts a note in place of each attachment of one kind. An attachment stays in its thread, so one that the model refuses
 * would otherwise fail every later request too.
 */
export function withNotesFor<Request extends WireRequest>(kind: AttachmentKind, request: Request): Request {
  const messages = request.messages.map((message) =>
    holds(message, kind)
      ? { ...message, content: partsOf(message).map((part) => (part.type === kind ? noteFor(part) : part)) }
      : message,
  );
  return { ...request, messages };
}

/** Text-only servers may not take a list of parts. */
export function withoutNeedlessParts(message: WireMessage): WireMessage {
  const isText = Array.isArray(message.content) && !KINDS.some((kind) => holds(message, kind));
  return isText ? { ...message, content: textOf(message) } : message;
}

function holds(message: WireMessage, kind: AttachmentKind): boolean {
  return partsOf(message).some(({ type }) => type === kind);
}

function noteFor(part: WirePart): WirePart {
  const name = part.type === 'file' ? JSON.stringify(part.file.filename) : 'an image';
  return { type: 'text', text: `[The visitor attached ${name}, which you cannot read. Say so if you have not yet.]` };
}
