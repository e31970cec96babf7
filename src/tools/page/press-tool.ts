import { ToolError, type Tool } from '../../agent/tools/tool.ts';
import { say } from '../wording/say.ts';
import { act, focusOnPage, type Action } from './act/act.ts';
import { activate, checkNeedsNoGesture } from './act/activation.ts';
import { activatedBy, parseKey, press } from './act/keyboard.ts';
import { focus } from './act/pointer/click.ts';
import { checkUsable, highlightRefs, needsConfirming, reach } from './act/target.ts';
import { isSecretKey } from './act/typed-secrets.ts';
import { isOffLimits } from './dom/marks.ts';
import { nextTask } from './dom/next-task.ts';
import { focusedElement, is } from './dom/rendered-tree.ts';
import { CONTROL, isEditor } from './dom/roles.ts';
import { object, STRING } from './input-schemas.ts';
import { describeTarget } from './intent/describe-target.ts';
import { intentOf } from './intent/page-intent.ts';
import { isRoutine } from './intent/routine.ts';
import { recover } from './navigation/departure.ts';
import { destinationOf } from './navigation/destination.ts';
import { HIDDEN } from './privacy/sanitize.ts';
import { elementOf, findElement } from './read/lookup.ts';
import { quote, textOf } from './read/names.ts';
import { refOf } from './read/refs.ts';

interface PressArgs {
  key: string;
  ref?: string;
  times?: number;
}

const HARMLESS_KEY = /^(Tab|Escape|Home|End|Arrow\w+|Page\w+)$/;

export const pagePress: Tool<PressArgs> = {
  name: 'page_press',
  description: 'Press a keyboard key, such as Enter or Escape.',
  inputSchema: object({ key: STRING, ref: STRING, times: { type: 'integer', minimum: 1, maximum: 200 } }, 'key'),
  secrets: ({ key, ref }) => (isSecretKey(key, ref ? findElement(ref) : focusOnPage()) ? [String(key)] : []),
  async intent(args, context) {
    const { element, activated, name } = await keyTarget(args);
    const keys = (args.times ?? 1) > 1 ? say('times', name, args.times!) : name;
    // An application may bind any other key to sending or deleting.
    const routine = activated ? isRoutine(activated) : HARMLESS_KEY.test(parseKey(args.key).key);
    const plan = {
      summary: is(element, 'body') ? say('pressKey', keys) : say('pressKeyOn', keys, describeTarget(element)),
      targets: [element],
      reaches: [activated],
      destination: activated && destinationOf(activated),
      routine,
    };
    return intentOf(plan, context);
  },
  highlight: ({ ref }) => highlightRefs(ref),
  async execute(args, context) {
    const { key, ref, times = 1 } = args;
    const { element, activated, words } = await keyTarget(args);
    const parsed = parseKey(key);
    let done = `Pressed ${words}.`;
    const content = isEditor(element) && { text: textOf(element), markup: element.innerHTML };
    const perform: Action['perform'] = async ({ modal }) => {
      if (ref || activated) reach(element, modal);
      focus(element);
      press(parsed, element);
      for (let pressed = 1; pressed < times; pressed++) {
        await nextTask();
        context.signal.throwIfAborted();
        const next = focusOnPage();
        if (next !== element && !mayFollowFocus(parsed.key, next)) {
          done = `Pressed the key only ${pressed} of ${times} times, because the focus moved.`;
          return;
        }
        press(parsed, next);
      }
    };
    const verify: Action['verify'] = () => {
      if (
        content &&
        (parsed.ctrlKey || parsed.metaKey) &&
        textOf(element) === content.text &&
        element.innerHTML !== content.markup
      )
        return { text: `${done} The formatting of its text changed.`, told: [] };
      const focused = focusedElement();
      if (!focused || focused === element || !focused.matches(CONTROL) || isOffLimits(focused)) return { text: done };
      return { text: `${done} The focus is on ${quote(focused)} [${refOf(focused)}].`, told: [] };
    };
    const action = { done, targets: [element], perform, verify };
    return activated ? activate(activated, action, context, times % 2 === 1) : act(action, context);
  },
  recover,
};

/** The approval was for one element, so only the keys that move about go on to others. */
const mayFollowFocus = (key: string, element: Element): boolean =>
  /^(Tab|Arrow|Page)/.test(key) && !isOffLimits(element) && !needsConfirming(element);

async function keyTarget({
  key,
  ref,
  times = 1,
}: PressArgs): Promise<{ element: Element; activated?: Element; name: string; words: string }> {
  const element = ref ? await elementOf(ref) : focusOnPage();
  const activated = activatedBy(parseKey(key), element);
  if (isOffLimits(element) || (activated && isOffLimits(activated))) {
    throw new ToolError('forbidden', 'That key would operate a private part of the page. Only the visitor can.');
  }
  if (ref) checkUsable(element);
  if (activated) checkNeedsNoGesture(activated);
  if (activated?.matches(':disabled')) throw new Error(`${quote(activated)} is disabled.`);
  const name = isSecretKey(key, element) ? HIDDEN : key.trim() || 'Space';
  return {
    element,
    activated,
    name,
    words: `${name}${times > 1 ? ` ${times} times` : ''}${is(element, 'body') ? '' : ` on ${quote(element)}`}`,
  };
}
