import { ToolError, type Tool } from '../../agent/tools/tool.ts';
import { act, focusOnPage, type Action } from './act/act.ts';
import { activate, checkNeedsNoGesture } from './act/activation.ts';
import { fill, intendFill, type FillArgs } from './act/fill/fill.ts';
import { undoFill } from './act/fill/undo-fill.ts';
import { activatedBy, parseKey, press } from './act/keyboard.ts';
import { click, focus } from './act/pointer.ts';
import { checkUsable, highlightRefs, needsConfirming, reach } from './act/target.ts';
import { isSecretKey, secretsInFill } from './act/typed-secrets.ts';
import { isOffLimits } from './dom/marks.ts';
import { closest, focusedElement, is } from './dom/rendered-tree.ts';
import { CONTROL, isTextField } from './dom/roles.ts';
import { object, STRING } from './input-schemas.ts';
import { recover } from './navigation/departure.ts';
import { destinationOf, intentOf } from './navigation/destination.ts';
import { HIDDEN } from './privacy/sanitize.ts';
import { quote } from './read/names.ts';
import { elementOf, findElement, refOf } from './read/refs.ts';

export const pageClick: Tool<{ ref: string }> = {
  name: 'page_click',
  title: 'Click',
  description: 'Open a link, tab or dialog, or press a button, by its ref.',
  inputSchema: object({ ref: STRING }, 'ref'),
  intent({ ref }) {
    const element = clickTarget(ref);
    return intentOf(`Click ${quote(element)}`, destinationOf(element), needsConfirming(element, labelledBy(element)));
  },
  highlight: ({ ref }) => highlightRefs(ref),
  async execute({ ref }, context) {
    const element = clickTarget(ref);
    const perform: Action['perform'] = ({ modal }) => click(element, reach(element, modal));
    // A click on a text field is of use only if it opens something, such as a calendar.
    const ifUnchanged = isTextField(element) ? `${quote(element)} is a text field. Set it with page_fill.` : undefined;
    return activate(element, { done: `Clicked ${quote(element)}.`, targets: [element], perform, ifUnchanged }, context);
  },
  recover,
};

export const pageFill: Tool<FillArgs> = {
  name: 'page_fill',
  title: 'Fill in',
  description:
    'Set, type or choose the value of fields (textbox, select, checkbox), all in one call. Dates are YYYY-MM-DD. Does not submit.',
  inputSchema: object(
    {
      fields: {
        type: 'array',
        minItems: 1,
        maxItems: 100,
        items: object({ ref: STRING, value: { type: ['string', 'number', 'boolean'] } }, 'ref', 'value'),
      },
    },
    'fields',
  ),
  secrets: ({ fields }) => secretsInFill(fields),
  intent: intendFill,
  highlight: ({ fields }) => highlightRefs(...fields.map(({ ref }) => ref)),
  execute: fill,
  undo: (_, { callId }) => undoFill(callId),
  recover,
};

export const pagePress: Tool<{ key: string; ref?: string }> = {
  name: 'page_press',
  title: 'Press a key',
  description: 'Press a keyboard key, such as Enter or Escape.',
  inputSchema: object({ key: STRING, ref: STRING }, 'key'),
  secrets: ({ key, ref }) => (isSecretKey(key, ref ? findElement(ref) : focusOnPage()) ? [String(key)] : []),
  intent({ key, ref }) {
    const { element, activated, words } = keyTarget(key, ref);
    return intentOf(`Press ${words}`, activated && destinationOf(activated), needsConfirming(element, activated));
  },
  highlight: ({ ref }) => highlightRefs(ref),
  async execute({ key, ref }, context) {
    const { element, activated, words } = keyTarget(key, ref);
    const parsed = parseKey(key);
    const done = `Pressed ${words}.`;
    const perform: Action['perform'] = ({ modal }) => {
      if (ref || activated) reach(element, modal);
      focus(element);
      press(parsed, element);
    };
    const verify: Action['verify'] = () => {
      const focused = focusedElement();
      if (!focused || focused === element || !focused.matches(CONTROL) || isOffLimits(focused)) return;
      return { text: `${done} The focus is on ${quote(focused)} [${refOf(focused)}].`, told: [] };
    };
    const action = { done, targets: [element], perform, verify };
    return activated ? activate(activated, action, context) : act(action, context);
  },
  recover,
};

function clickTarget(ref: string): Element {
  const element = elementOf(ref);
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

function keyTarget(key: string, ref?: string): { element: Element; activated?: Element; words: string } {
  const element = ref ? elementOf(ref) : focusOnPage();
  const activated = activatedBy(parseKey(key), element);
  if (isOffLimits(element) || (activated && isOffLimits(activated))) {
    throw new ToolError('forbidden', 'That key would operate a private part of the page. Only the visitor can.');
  }
  if (ref) checkUsable(element);
  if (activated) checkNeedsNoGesture(activated);
  if (activated?.matches(':disabled')) throw new Error(`${quote(activated)} is disabled.`);
  const name = isSecretKey(key, element) ? HIDDEN : key.trim() || 'Space';
  return { element, activated, words: `${name}${is(element, 'body') ? '' : ` on ${quote(element)}`}` };
}
