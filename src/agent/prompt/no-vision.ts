import type { NoticeFact } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import { ModelError } from '../model.ts';
import { contextOf, sentImage } from './context.ts';

const NO_VISION: NoticeFact = {
  type: 'notice',
  kind: 'no-vision',
  text: '[Error: the picture was refused, because this model cannot see pictures. Use text, or tell the visitor.]',
};

/**
 * The notice that withdraws the pictures sent so far, if the error may be about them. Servers share no code for this, and
 * some answer 500. If the cause is another, the request without pictures fails too.
 */
export function refusalOfPictures(error: unknown, { path }: Journal): NoticeFact | undefined {
  if (
    !(error instanceof ModelError) ||
    !(error.code === 'bad_request' || /image|vision|multimodal/i.test(error.message))
  )
    return;
  const context = contextOf(path);
  if (context.entries.some((entry) => entry.type === 'result' && sentImage(entry, context))) return NO_VISION;
}
