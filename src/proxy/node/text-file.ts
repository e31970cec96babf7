import { readFileSync } from 'node:fs';
import { decodeText } from '../../common/decode-text.ts';

/** A file's text, in whichever encoding it was saved. Throws an error that names the file. */
export function readTextFile(path: string): string {
  const bytes = readFileSync(path);
  try {
    return decodeText(bytes);
  } catch (cause) {
    throw new Error(`${path} is not text in an encoding that is known. Save it as UTF-8.`, { cause });
  }
}
