import type { Attachment } from '../../agent/journal/entries.ts';
import { readDataUrl, readText } from './read-file.ts';

/** The largest file of each kind, in bytes. An image is scaled down afterwards. */
export const LIMITS = { image: 30e6, pdf: 4e6, text: 200e3 };

/** Providers scale anything longer down to about this. */
const MAX_IMAGE_EDGE = 1568;
const MAX_PNG_BYTES = 500e3;

export type Refusal = { fault: 'fileUnsupported' | 'fileUnreadable' } | { fault: 'fileTooLarge'; limit: number };

/** Turns a file into what a model can be sent, or says why it cannot be. */
export async function prepareAttachment(file: File): Promise<Attachment | Refusal> {
  try {
    const kind = await kindOf(file);
    if (!file.size) return { fault: 'fileUnreadable' };
    if (!kind) return { fault: 'fileUnsupported' };
    if (file.size > LIMITS[kind]) return { fault: 'fileTooLarge', limit: LIMITS[kind] };
    if (kind === 'text') {
      const data = await readText(file);
      return isText(data) ? { name: file.name, kind, data } : { fault: 'fileUnsupported' };
    }
    const blob = kind === 'image' ? await scaleDown(file) : file.slice(0, file.size, 'application/pdf');
    return { name: file.name, kind, data: await readDataUrl(blob) };
  } catch {
    return { fault: 'fileUnreadable' };
  }
}

/** The type that a browser reports comes from the name, and is often missing or wrong: `.ts` is "video". */
async function kindOf(file: File): Promise<Attachment['kind'] | undefined> {
  const start = await readText(file.slice(0, 1024));
  if (start.startsWith('%PDF-')) return 'pdf';
  // The cut may have split a character.
  if (isText(start.slice(0, -1))) return 'text';
  if (file.type.startsWith('image/')) return 'image';
}

/** Bytes that are not text decode to NUL or to the replacement character. */
function isText(text: string): boolean {
  return !text.includes('\0') && !text.includes('\uFFFD');
}

/** Drawing it again also applies its rotation, and drops metadata such as where a photo was taken. */
async function scaleDown(file: File): Promise<Blob> {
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
  const png = file.type === 'image/png' ? await canvas.convertToBlob() : undefined;
  return png && png.size <= MAX_PNG_BYTES ? png : canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}
