import { clip } from '../../common/clip.ts';
import type { Message } from './entries.ts';

const TITLE_LENGTH = 60;

/** The title of a thread that starts with this message. */
export function titleOf({ text, attachments }: Message): string {
  return clip((text.trim() || attachments![0]!.name).slice(0, 1000).replace(/\s+/g, ' '), TITLE_LENGTH);
}
