import type { IntentContext } from '../../../../agent/tools/tool.ts';
import { viewOf } from '../../dom/rendered-tree.ts';
import { sanitize } from '../../privacy/sanitize.ts';
import { quote } from '../../read/names.ts';
import { announceInput } from '../announce-input.ts';
import type { Kept } from './kept.ts';

export const isFileInput = (field: Element): field is HTMLInputElement => field.matches('input[type=file]');

/** The attachments that a value names. Throws unless the input would let the visitor choose them. */
export async function filesFor(input: HTMLInputElement, value: string, context: IntentContext): Promise<File[]> {
  const find = (name: string): Promise<File> => context.attachment(name.trim());
  if (!value.trim()) return [];
  // A file's own name may have a comma in it.
  const files = await find(value).then(
    (file) => [file],
    () => Promise.all(value.split(',').map(find)),
  );
  if (files.length > 1 && !input.multiple) throw new Error(`${quote(input)} takes one file.`);
  if (!files.every((file) => accepts(input, file)))
    throw new Error(`${quote(input)} takes only ${sanitize(input.accept)}.`);
  return files;
}

function accepts({ accept }: HTMLInputElement, { name, type }: File): boolean {
  const kinds = accept.toLowerCase().match(/[^\s,]+/g) ?? ['*/*'];
  return kinds.some((kind) =>
    kind.startsWith('.') ? name.toLowerCase().endsWith(kind) : [type, type.replace(/\/.*/, '/*'), '*/*'].includes(kind),
  );
}

export function writeFiles(input: HTMLInputElement, files: File[]): Kept {
  const transfer = new (viewOf(input).DataTransfer)();
  for (const file of files) transfer.items.add(file);
  const mentions = (name: string): number => input.ownerDocument.body.innerText.split(name).length;
  const before = files.map(({ name }) => mentions(name));
  input.files = transfer.files;
  announceInput(input);
  return () =>
    (input.isConnected && input.files?.length === files.length) ||
    // An uploader empties its input at once, and lists the files itself.
    files.every(({ name }, index) => mentions(name) > before[index]!) ||
    'The page took the file out of the input, and does not show its name.';
}
