import type { ToolCall } from '../api.ts';
import type { ResultFact } from '../journal/entries.ts';
import type { Services } from '../services.ts';
import type { Tool } from '../tools/tool.ts';
import { parseOrKeep } from './card-data.ts';
import { redact, resultOf } from './results.ts';

const IMAGE = /^data:image\/(png|jpeg|webp|gif);base64,[\w+/]+=*$/;
const MAX_IMAGE_LENGTH = 5_000_000;

/**
 * The site's `afterCall` is given `{ text, image }`, so that it can change or drop the picture too. The picture goes on
 * only if the hook leaves it there, as an object or as that object's JSON.
 */
export async function resultWithImage(
  services: Services,
  tool: Tool,
  call: ToolCall,
  whole: { text: unknown; image: string },
): Promise<ResultFact> {
  if (whole.image.length > MAX_IMAGE_LENGTH)
    throw new Error(`The picture is over ${MAX_IMAGE_LENGTH} characters long.`);
  let image: string | undefined;
  const result = await resultOf(services, tool, call, whole.text, async () => {
    const changed = await redact(services, call, whole);
    const kept = (typeof changed === 'string' ? parseOrKeep(changed) : changed) as Partial<typeof whole> | undefined;
    if (typeof kept?.image !== 'string') return changed;
    if (IMAGE.test(kept.image)) image = kept.image;
    return kept.text ?? '';
  });
  return { ...result, image };
}
