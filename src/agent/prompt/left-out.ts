import { clip } from '../../common/clip.ts';
import { READ_LEFT_OUT } from '../../policy/capabilities.ts';
import { contributionsOf, sentLength, type Context, type Contribution } from './context.ts';

/** Whether the model has been told of something of the visitor's that it was not sent whole. */
export function hasLeftOut(context: Context): boolean {
  const messages = context.entries.filter((entry) => entry.type === 'user').filter(({ id }) => id < context.summaryId);
  return (
    !!context.leftOut?.length ||
    messages.flatMap(contributionsOf).some((part) => sentLength(part, context) < part.data.length)
  );
}

/** How the model is told to get it. */
export function pointerTo(id: string): string {
  return `Call ${READ_LEFT_OUT} with id "${id}" to read it.`;
}

/** The start and the end of a text, where a long message usually has its question. */
export function preview({ id, data }: Pick<Contribution, 'id' | 'data'>, length: number): string {
  if (data.length <= length) return data;
  const [start, end] = [clip(data, length >> 1), data.slice(-(length >> 1)).replace(/^[\udc00-\udfff]/, '')];
  const gap = `Characters ${start.length} to ${data.length - end.length} of ${data.length} are left out to save space.`;
  return `${start}\n[${gap} ${pointerTo(id)}]\n${end}`;
}
