import type { Tool } from '../../agent/tools/tool.ts';
import { dragTo } from './act/drag-to.ts';
import type { Spot } from './act/pointer/drag.ts';
import { highlightRefs, needsConfirming } from './act/target.ts';
import { object, SPOT, STRING } from './input-schemas.ts';
import { recover } from './navigation/departure.ts';
import { elementOf } from './read/lookup.ts';
import { quote } from './read/names.ts';
import { identityOf } from './read/refs.ts';
import { hasUseFor } from './read/uses.ts';

export const pageDrag: Tool<{ ref: string; to: string | Spot; at?: Spot }> = {
  name: 'page_drag',
  title: 'Drag',
  description: 'Drag a ref or exact text onto another, or by pixels.',
  inputSchema: object({ ref: STRING, to: { anyOf: [STRING, SPOT] }, at: SPOT }, 'ref', 'to'),
  available: () => hasUseFor('drag'),
  async intent({ ref, to }) {
    const source = await elementOf(ref);
    const target = typeof to === 'string' ? await elementOf(to) : undefined;
    const where = typeof to === 'string' ? `to ${quote(target!)}` : `by ${to.x}, ${to.y}`;
    return {
      summary: `Drag ${quote(source)} ${where}`,
      confirm: needsConfirming(source, target),
      target: identityOf(source, target),
    };
  },
  highlight: ({ ref, to }) => highlightRefs(ref, typeof to === 'string' ? to : undefined),
  execute: async ({ ref, to, at }, context) =>
    dragTo(await elementOf(ref), typeof to === 'string' ? await elementOf(to) : to, at, context),
  recover,
};
