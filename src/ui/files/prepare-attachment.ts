import type { Attachment } from '../../agent/journal/entries.ts';
import { readDataUrl, readText } from './read-file.ts';

/** The largest file of each kind, in bytes. An image is scaled down afterwards. */
export const LIMITS = { image: 30e6, pdf: 4e6, text: 200e3 };

/** Providers scale anything longer down to about this. */
const MAX_IMAGE_EDGE = 1568;
const MAX_PNG_BYTES = 500e3;
/** How PNG, JPEG, GIF, WebP, BMP and AVIF files begin when they are read as text. */
const IMAGE_SIGNATURE = /^(.PNG|\ufffd{3}|GIF8|RIFF.{1,4}WEBP|BM|.{4}ftypavif)/s;

export type Refusal = { fault: 'fileUnsupported' | 'fileUnreadable' } | { fault: 'fileTooLarge'; limit: number };

/** Turns a file into what a model can be sent, or says why it cannot be. */
export async function prepareAttachment(file: File): Promise<Attachment | Refusal> {
  if (!file.size) return { fault: 'fileUnreadable' };
  try {
    // The type that a browser reports comes from the name, and is often missing or wrong: `.ts` is "video".
    const start = await readText(file.slice(0, 1024));
    const kind = /^\W*%PDF-/.test(start) ? 'pdf' : start.includes('\0') ? 'image' : 'text';
    if (kind === 'image' && !file.type.startsWith('image/') && !IMAGE_SIGNATURE.test(start)) {
      return { fault: 'fileUnsupported' };
    }
    if (file.size > LIMITS[kind]) return { fault: 'fileTooLarge', limit: LIMITS[kind] };
    if (kind === 'text') return await prepareText(file);
    const blob = kind === 'image' ? await scaleDown(file, start.includes('PNG')) : await pdfOf(file);
    return { name: file.name, kind, data: await readDataUrl(blob), original: await originalOf(file) };
  } catch {
    return { fault: 'fileUnreadable' };
  }
}

/** For a page's upload field, which must not get our scaled or trimmed copy. */
async function originalOf(file: File): Promise<Attachment['original']> {
  return { type: file.type, bytes: await file.arrayBuffer() };
}

async function prepareText(file: File): Promise<Attachment | Refusal> {
  const [{ decodeText }, bytes] = await Promise.all([import('../../common/decode-text.ts'), file.arrayBuffer()]);
  try {
    return {
      name: file.name,
      kind: 'text',
      data: decodeText(new Uint8Array(bytes)),
      original: { type: file.type, bytes },
    };
  } catch {
    return { fault: 'fileUnsupported' };
  }
}

/** Readers skip what comes before a PDF's header, but providers may not. */
async function pdfOf(file: File): Promise<Blob> {
  const start = new Uint8Array(await file.slice(0, 1024).arrayBuffer());
  return file.slice(start.indexOf('%'.charCodeAt(0)), file.size, 'application/pdf');
}

/** Drawing it again also applies its rotation, and drops metadata such as where a photo was taken. */
async function scaleDown(file: File, isPng: boolean): Promise<Blob> {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, MAX_IMAGE_EDGE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.round(image.width * scale) || 1, Math.round(image.height * scale) || 1);
  const context = canvas.getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.fillStyle = '#fff';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  // Screenshots stay sharp as PNG, and photographs are far smaller as JPEG.
  const png = isPng ? await canvas.convertToBlob() : undefined;
  return png && png.size <= MAX_PNG_BYTES ? png : canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}
