import type { Tool } from '../../agent/tools/tool.ts';
import { say } from '../wording/say.ts';
import { act, type Action } from './act/act.ts';
import { startCssHover } from './act/pointer/css-hover.ts';
import { movePointer } from './act/pointer/pointer.ts';
import { highlightRefs, reach } from './act/target.ts';
import { object, STRING } from './input-schemas.ts';
import { describeTarget } from './intent/describe-target.ts';
import { intentOf } from './intent/page-intent.ts';
import { recover } from './navigation/departure.ts';
import { elementOf } from './read/lookup.ts';
import { quote } from './read/names.ts';
import { expectNewLines } from './read/scan.ts';

/** Tooltips and menus wait to see whether the pointer stays. */
const LINGER_MS = 900;

export const pageHover: Tool<{ ref: string }> = {
  name: 'page_hover',
  description: 'Hover for a tooltip or menu.',
  inputSchema: object({ ref: STRING }, 'ref'),
  async intent({ ref }, context) {
    const element = await elementOf(ref);
    return intentOf({ summary: say('hoverOver', describeTarget(element)), targets: [element], routine: true }, context);
  },
  highlight: ({ ref }) => highlightRefs(ref),
  async execute({ ref }, context) {
    const element = await elementOf(ref);
    const perform: Action['perform'] = async (before) => {
      const point = reach(element, before.modal);
      startCssHover();
      movePointer(point);
      await expectNewLines(before, LINGER_MS, context.signal);
    };
    return act({ done: `The pointer is over ${quote(element)}.`, targets: [element], perform }, context);
  },
  recover,
};
