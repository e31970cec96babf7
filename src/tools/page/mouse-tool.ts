import type { Intent, IntentContext, Tool, ToolContext } from '../../agent/tools/tool.ts';
import { say } from '../wording/say.ts';
import { act, type Action } from './act/act.ts';
import { aimAt } from './act/pointer/aim.ts';
import type { Press } from './act/pointer/click.ts';
import { startCssHover } from './act/pointer/css-hover.ts';
import type { Spot } from './act/pointer/drag.ts';
import { movePointer } from './act/pointer/pointer.ts';
import { highlightRefs } from './act/target.ts';
import { intendClick, performClick } from './click-tool.ts';
import { object, SPOT, STRING } from './input-schemas.ts';
import { describeTarget } from './intent/describe-target.ts';
import { intentOf } from './intent/page-intent.ts';
import { recover } from './navigation/departure.ts';
import { elementOf } from './read/lookup.ts';
import { quote } from './read/names.ts';
import { expectNewLines } from './read/scan.ts';

const PRESSES = {
  'double-click': { count: 2 },
  'triple-click': { count: 3 },
  'right-click': { button: 'right' },
  click: {},
} satisfies Record<string, Press>;

interface Place {
  ref: string;
  at?: Spot;
}

/** Tooltips and menus wait to see whether the pointer stays. */
const LINGER_MS = 900;

export const pageMouse: Tool<Place & { action: 'hover' | keyof typeof PRESSES }> = {
  name: 'page_mouse',
  description: 'Rarer mouse actions. at: pixels from top left.',
  inputSchema: object(
    { action: { type: 'string', enum: ['hover', ...Object.keys(PRESSES)] }, ref: STRING, at: SPOT },
    'action',
    'ref',
  ),
  intent: ({ action, ...place }, context) =>
    action === 'hover' ? intendHover(place, context) : intendClick({ ...place, ...PRESSES[action] }, context),
  highlight: ({ ref }) => highlightRefs(ref),
  execute: ({ action, ...place }, context) =>
    action === 'hover' ? hover(place, context) : performClick({ ...place, ...PRESSES[action] }, context),
  recover,
};

async function intendHover({ ref }: Place, context: IntentContext): Promise<Intent> {
  const element = await elementOf(ref);
  return intentOf({ summary: say('hoverOver', describeTarget(element)), targets: [element], routine: true }, context);
}

async function hover({ ref, at }: Place, context: ToolContext): Promise<string> {
  const element = await elementOf(ref);
  const perform: Action['perform'] = async (before) => {
    const point = await aimAt(element, at, context.signal, before.modal);
    startCssHover();
    movePointer(point);
    await expectNewLines(before, LINGER_MS, context.signal);
  };
  return act({ done: `The pointer is over ${quote(element)}.`, targets: [element], perform }, context);
}
