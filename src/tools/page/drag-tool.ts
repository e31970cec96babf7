import type { Tool } from '../../agent/tools/tool.ts';
import { say } from '../wording/say.ts';
import { dragTo } from './act/drag-to.ts';
import type { Spot } from './act/pointer/drag.ts';
import { highlightRefs } from './act/target.ts';
import { object, SPOT, STRING } from './input-schemas.ts';
import { describeTarget } from './intent/describe-target.ts';
import { intentOf } from './intent/page-intent.ts';
import { isRoutine } from './intent/routine.ts';
import { recover } from './navigation/departure.ts';
import { elementOf } from './read/lookup.ts';
import { hasUseFor } from './read/uses.ts';

export const pageDrag: Tool<{ ref: string; to: string | Spot; at?: Spot }> = {
  name: 'page_drag',
  description: 'Drag a ref or text onto another, or by pixels.',
  inputSchema: object({ ref: STRING, to: { anyOf: [STRING, SPOT] }, at: SPOT }, 'ref', 'to'),
  available: () => hasUseFor('drag'),
  async intent({ ref, to }, context) {
    const source = await elementOf(ref);
    const targets = typeof to === 'string' ? [source, await elementOf(to)] : [source];
    const names = targets.map((target) => describeTarget(target));
    const summary = typeof to === 'string' ? say('dragTo', ...names) : say('dragBy', ...names, to.x, to.y);
    return intentOf({ summary, targets, routine: targets.every(isRoutine) }, context);
  },
  highlight: ({ ref, to }) => highlightRefs(ref, typeof to === 'string' ? to : undefined),
  execute: async ({ ref, to, at }, context) =>
    dragTo(await elementOf(ref), typeof to === 'string' ? await elementOf(to) : to, at, context),
  recover,
};
