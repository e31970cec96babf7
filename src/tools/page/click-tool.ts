import { ToolError, type Intent, type IntentContext, type Tool, type ToolContext } from '../../agent/tools/tool.ts';
import type { Wording } from '../wording/en.ts';
import { say } from '../wording/say.ts';
import { act, type Action, type Outcome } from './act/act.ts';
import { activate, checkNeedsNoGesture } from './act/activation.ts';
import { aimAt } from './act/pointer/aim.ts';
import { click, type Press } from './act/pointer/click.ts';
import type { Spot } from './act/pointer/drag.ts';
import { checkUsable, highlightRefs } from './act/target.ts';
import { isOffLimits } from './dom/marks.ts';
import { asData } from './dom/page-text.ts';
import { closest, is, isOnPage } from './dom/rendered-tree.ts';
import { CONTROL, innerLinkOf, isTextField } from './dom/roles.ts';
import { object, STRING } from './input-schemas.ts';
import { describeTarget } from './intent/describe-target.ts';
import { intendHeldSubmit, releaseHeldSubmit } from './intent/held-submit.ts';
import { intentOf } from './intent/page-intent.ts';
import { isRoutine } from './intent/routine.ts';
import { recover } from './navigation/departure.ts';
import { destinationOf } from './navigation/destination.ts';
import { heldSubmits } from './navigation/submits.ts';
import { colourOf } from './read/colours.ts';
import { elementOf } from './read/lookup.ts';
import { quote } from './read/names.ts';
import { textOfRange } from './read/selected-text.ts';
import { selectedRange } from './read/selection.ts';

interface Click extends Press {
  ref: string;
  at?: Spot;
}

/** It takes nothing but a ref, because a small model fills in every argument that it is offered. */
export const pageClick: Tool<{ ref: string }> = {
  name: 'page_click',
  description: 'Click a button, link, tab or menu item, by its ref or exact name.',
  inputSchema: object({ ref: STRING }, 'ref'),
  intent: intendClick,
  highlight: ({ ref }) => highlightRefs(ref),
  execute: performClick,
  recover,
};

export async function intendClick(args: Click, context: IntentContext): Promise<Intent> {
  const element = await clickTarget(args.ref);
  if (heldSubmits.has(element)) return intendHeldSubmit(element, context);
  const labelled = labelledBy(element);
  const plan = {
    summary: say(phraseOf(args), describeTarget(element)),
    targets: [await elementOf(args.ref)],
    reaches: [element, labelled],
    destination: args.button === 'right' ? undefined : destinationOf(element),
    routine: isRoutine(element) && (!labelled || isRoutine(labelled)),
  };
  return intentOf(plan, context);
}

export async function performClick(args: Click, context: ToolContext): Promise<string> {
  const element = await clickTarget(args.ref);
  if (heldSubmits.has(element)) return releaseHeldSubmit(element, context);
  const done = `${verbOf(args)}ed ${quote(element)}.`;
  const perform: Action['perform'] = async ({ modal }) =>
    click(element, await aimAt(element, args.at, context.signal, modal), args);
  const action = { done, targets: [element], perform, verify: watchLooks(element, done) };
  return args.button === 'right' ? act(action, context) : activate(element, action, context, args.count !== 2);
}

function phraseOf({ count = 1, button }: Press): keyof Wording {
  return button === 'right' ? 'rightClickOn' : ((['doubleClickOn', 'tripleClickOn'] as const)[count - 2] ?? 'clickOn');
}

function verbOf({ count = 1, button }: Press): string {
  return button === 'right' ? 'Right-click' : (['Double-click', 'Triple-click'][count - 2] ?? 'Click');
}

/** The effects of a click that no line of a snapshot shows. */
function watchLooks(element: Element, done: string): () => Outcome | undefined {
  const [classes, colour] = [element.getAttribute('class'), colourOf(element)];
  const selected = String(getSelection());
  return () => {
    if (isTextField(element) && element.matches(':focus'))
      return { text: `${done} It has the focus. To change its text, set it with page_fill.`, told: [] };
    const range = selectedRange();
    if (range && String(range) !== selected)
      return { text: `${done} Selected:\n${asData([textOfRange(range)])}`, told: [] };
    if (isOnPage(element) && element.getAttribute('class') !== classes && colourOf(element) !== colour)
      return { text: `${done} It is now ${colourOf(element) || 'clear'}.`, told: [] };
  };
}

async function clickTarget(ref: string): Promise<Element> {
  const named = await elementOf(ref);
  const element = (named.matches(CONTROL) && innerLinkOf(named)) || named;
  const labelled = labelledBy(element);
  if (labelled && isOffLimits(labelled))
    throw new ToolError('forbidden', 'That would operate a private part of the page. Only the visitor can.');
  // Text that page_find gave a ref may lie in a label.
  const target = (!element.matches(CONTROL) && labelled) || element;
  checkUsable(target);
  checkNeedsNoGesture(target);
  if (is(target, 'select')) throw new Error(`${quote(target)} is a select. Choose its option with page_fill.`);
  return target;
}

/** The control that a label passes a click on this element to. Only a native control keeps a click to itself. */
function labelledBy(element: Element): Element | undefined {
  const label = closest(element, 'label,a[href],button,input,select,textarea,summary');
  return (is(label, 'label') && label.control) || undefined;
}
