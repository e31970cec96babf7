import type { Attachment } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import { ToolError } from '../tools/tool.ts';

/** The latest file of that name that the visitor attached on this branch, byte for byte. */
export async function originalOf(journal: Journal, name: string): Promise<File> {
  const attached = (): Attachment[] =>
    journal.path.flatMap((entry) => (entry.type === 'user' && entry.attachments) || []);
  const find = (): Attachment | undefined => attached().findLast((file) => file.name === name);
  await journal.extend(() => !!find());
  const file = find();
  if (!file) {
    const names = [...new Set(attached().map((other) => JSON.stringify(other.name)))].join(', ');
    throw new ToolError(
      'invalid_arguments',
      `The visitor has attached no such file. They attached: ${names || 'nothing'}.`,
    );
  }
  if (file.original) return new File([file.original.bytes], name, { type: file.original.type });
  // A site's own `send` gives no original, since its data is one.
  if (file.kind === 'text') return new File([file.data], name, { type: 'text/plain' });
  const [, type, base64] = /^data:([^;,]*).*?;base64,(.*)$/s.exec(file.data) ?? [];
  return new File([Uint8Array.from(atob(base64!), (byte) => byte.charCodeAt(0))], name, { type });
}
