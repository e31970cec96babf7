import type { ChatRequest, Part } from '../protocol/chat-request.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import { pdfMeasurer, type MeasurePdf, type PdfSize } from './measure-pdf.ts';

/** Prose takes about four bytes a token and JSON about three. */
export const BYTES_PER_TOKEN = 3;
const IMAGE_TOKENS = 3000;
/** Providers give the model each page of a PDF twice: as a picture, and as text. */
const PAGE_PICTURE_TOKENS = 1600;
/** The least that a page's text is taken to be, as pages can share text that the file holds once. */
const PAGE_TEXT_TOKENS = 1400;

/** A request is estimated again for each attempt, and measuring a PDF is slow. */
const estimates = new WeakMap<Part, number>();
const encoder = new TextEncoder();

/** The tokens that a request's input should cost at most. Throws `too_large` as soon as they pass `limit`. */
export function estimateInput({ messages, tools }: ChatRequest, limit = Infinity): number {
  const measurePdf = pdfMeasurer();
  let total = 0;
  function add(tokens: number): void {
    if ((total += tokens) <= limit) return;
    throw new ProxyError('too_large', `A request may hold about ${limit} tokens at most, attachments included.`, {
      limit: 'inputTokens',
    });
  }

  add(estimateText(JSON.stringify(tools)));
  for (const message of messages) {
    if (message.role !== 'user') add(estimateText(JSON.stringify(message)));
    else {
      for (const part of message.content) {
        if (!estimates.has(part)) estimates.set(part, estimatePart(part, measurePdf));
        add(estimates.get(part)!);
      }
    }
  }
  return Math.ceil(total);
}

/** An attachment is judged by its media type, as providers do, whichever kind of part carries it. */
function estimatePart(part: Part, measurePdf: MeasurePdf): number {
  if (part.type === 'text') return estimateText(part.text);
  const [url, name] = part.type === 'file' ? [part.file.file_data, part.file.filename] : [part.image_url.url, ''];
  const base64 = url.slice(url.indexOf(',') + 1);
  if (/^data:image\//i.test(url)) return estimateText(name) + IMAGE_TOKENS;
  if (/^data:application\/pdf/i.test(url)) return estimateText(name) + estimatePdf(measurePdf(base64));
  return estimateText(name) + (base64.length * 0.75) / BYTES_PER_TOKEN;
}

function estimatePdf(size: PdfSize | undefined): number {
  if (!size) {
    throw new ProxyError('too_large', "A PDF's length could not be measured. It may be encrypted or damaged.");
  }
  return size.pages * PAGE_PICTURE_TOKENS + Math.max(size.pages * PAGE_TEXT_TOKENS, size.characters / BYTES_PER_TOKEN);
}

function estimateText(text: string): number {
  return encoder.encode(text).length / BYTES_PER_TOKEN;
}
