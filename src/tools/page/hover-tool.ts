import type { Tool } from '../../agent/tools/tool.ts';
import { act, type Action } from './act/act.ts';
import { startCssHover } from './act/pointer/css-hover.ts';
import { movePointer } from './act/pointer/pointer.ts';
import { highlightRefs, needsConfirming, reach } from './act/target.ts';
import { object, STRING } from './input-schemas.ts';
import { recover } from './navigation/departure.ts';
import { elementOf } from './read/lookup.ts';
import { quote } from './read/names.ts';
import { identityOf } from './read/refs.ts';
import { expectNewLines } from './read/scan.ts';

/** Tooltips and menus wait to see whether the pointer stays. */
const LINGER_MS = 900;

export const pageHover: Tool<{ ref: string }> = {
  name: 'page_hover',
  title: 'Hover',
  description: 'Hover for a tooltip or menu.',
  inputSchema: object({ ref: STRING }, 'ref'),
  async intent({ ref }) {
    const element = await elementOf(ref);
    return { summary: `Hover over ${quote(element)}`, confirm: needsConfirming(element), target: identityOf(element) };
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
