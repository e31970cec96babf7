import type { Attachment } from '../../agent/journal/entries.ts';
import type { Draft } from '../frame/draft.ts';
import type { PanelStrings } from '../strings/en-panel.ts';
import { english } from '../strings/en.ts';
import { fillIn } from '../strings/placeholders.ts';
import { prepareAttachment } from './prepare-attachment.ts';

const MAX_FILES = 10;
/** For one message, after images are scaled down. */
const MAX_TOTAL_BYTES = 5e6;

/** Adds every file that it can to the draft, and resolves to what is wrong with the rest, in the visitor's words. */
export async function attachFiles(
  draft: Draft,
  files: File[],
  { strings: panelStrings, language }: { strings: PanelStrings; language: string },
): Promise<string[]> {
  const strings = { ...english, ...panelStrings };
  const { drops } = draft;
  const faults: string[] = [];
  for (const file of files) {
    const { name } = file;
    const tooMany = fillIn(strings.tooManyFiles, { name, count: MAX_FILES, limit: size(MAX_TOTAL_BYTES, language) });
    if (draft.attachments.length >= MAX_FILES) return [...faults, tooMany];
    const prepared = await prepareAttachment(file);
    if (drops !== draft.drops) return [];
    if ('fault' in prepared) {
      const limit = 'limit' in prepared ? size(prepared.limit, language) : '';
      faults.push(fillIn(strings[prepared.fault], { name, limit }));
    } else if (bytesOf([...draft.attachments, prepared]) > MAX_TOTAL_BYTES) faults.push(tooMany);
    else draft.attachments = [...draft.attachments, prepared];
  }
  return faults;
}

function size(bytes: number, language: string): string {
  const [unit, scale] = bytes < 1e6 ? ['kilobyte', 1e3] : ['megabyte', 1e6];
  return (bytes / scale).toLocaleString(language, { style: 'unit', unit });
}

function bytesOf(attachments: Attachment[]): number {
  return attachments.reduce((sum, { kind, data }) => sum + data.length * (kind === 'text' ? 1 : 0.75), 0);
}
