import type { ChatRequest, Part } from '../protocol/chat-request.ts';

/** Prose takes about four bytes a token and JSON about three. */
export const BYTES_PER_TOKEN = 3;
const IMAGE_TOKENS = 3000;
const PDF_BYTES_PER_TOKEN = 50;

export function estimateInput({ messages, tools }: ChatRequest): number {
  const pieces = messages.flatMap((message) =>
    message.role === 'user' ? message.content.map(estimatePart) : estimateText(JSON.stringify(message)),
  );
  return Math.ceil(pieces.reduce((sum, tokens) => sum + tokens, estimateText(JSON.stringify(tools))));
}

function estimatePart(part: Part): number {
  if (part.type === 'text') return estimateText(part.text);
  if (part.type === 'image_url') return IMAGE_TOKENS;
  const data = part.file.file_data;
  return (data.length * 0.75) / (data.startsWith('data:application/pdf') ? PDF_BYTES_PER_TOKEN : BYTES_PER_TOKEN);
}

function estimateText(text: string): number {
  return new TextEncoder().encode(text).length / BYTES_PER_TOKEN;
}
