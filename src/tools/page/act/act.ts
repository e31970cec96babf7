// What every action has in common: look, do, let the page settle, and say what changed.
import { ToolError, type ToolContext } from '../../../agent/tools/tool.ts';
import { PAGE_ACTION_EVENT } from '../../../common/page-action-event.ts';
import { WIDGET } from '../dom/marks.ts';
import { closest, focusedElement, is, isOnPage, isRendered } from '../dom/rendered-tree.ts';
import { endFlashes } from '../dom/ring.ts';
import { outlastViewTransition, watchPage, type Watch } from '../dom/settle.ts';
import { reportArrival } from '../navigation/arrival.ts';
import { formsThatLeave } from '../navigation/destination.ts';
import { describeRefusal, guardNavigation, type Guard } from '../navigation/navigation-guard.ts';
import { watchHistory } from '../navigation/previous-address.ts';
import { describeMoveSince } from '../navigation/visitor-moves.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { reportChanges } from '../read/changes.ts';
import { forgetReading } from '../read/reading.ts';
import { markRefs } from '../read/refs.ts';
import { scanAffordably, type Snapshot } from '../read/scan.ts';
import { keepKeysInChat } from './visitor-keys.ts';

export interface Action {
  /** "Clicked 'Save'." */
  done: string;
  /** Empty when the action is to open an address. */
  targets: Element[];
  destination?: URL;
  /** The form that the action may submit. */
  form?: Element;
  perform(before: Snapshot, watch: Watch): unknown;
  /** Whether the expected effect has come. The page gets longer to settle while this is false. */
  awaited?: (changed: boolean) => boolean;
  /** Makes it an error if nothing changes, and says what to do instead. */
  ifUnchanged?: string;
  /** Reads back what happened, in place of `done`. */
  verify?(): Outcome | undefined;
}

export interface Outcome {
  text: string;
  failed?: boolean;
  /** Elements whose new state the text already gives. */
  told?: Element[];
}

const NOT_LOADED = 'No new page has loaded: it was cancelled, is a download, or is slow.';

let lastFocused: WeakRef<Element> | undefined;

export async function act(action: Action, context: ToolContext): Promise<string> {
  const { done, destination, targets, form } = action;
  await outlastViewTransition(context.signal);
  dispatchEvent(new Event(PAGE_ACTION_EVENT));
  endFlashes();
  const startedAt = Date.now();
  const from = new URL(location.href);
  const before = await scanAffordably();
  markRefs();
  context.signal.throwIfAborted();
  const guard = guardNavigation(targets, { context, done, destination, form });
  const arrived = await performAndSettle(action, before, guard, context.signal);
  const aside = [...guard.dialogs, ...guard.submits, describeMoveSince(startedAt)].filter(Boolean);
  if (guard.refused) {
    // If a form tried to load a page of this site, the same call will ask for `page.navigate` next time.
    const mayRepeat =
      form && !destination && !guard.refused.inNewWindow && guard.refused.url?.origin === location.origin;
    if (mayRepeat) formsThatLeave.add(form);
    const advice = mayRepeat
      ? 'Repeat this call to ask for it.'
      : 'Use page_navigate if it is offered, or tell the visitor.';
    throw new ToolError('forbidden', [done, ...aside, describeRefusal(guard.refused), advice].join(' ').trim());
  }

  const moved = location.href.replace(/#$/, '') !== from.href.replace(/#$/, '');
  if (!targets.length) {
    if (!moved && destination?.href !== from.href) throw new Error(NOT_LOADED);
    return [...aside, await reportArrival()].join('\n');
  }
  const { text = done, failed, told } = action.verify?.() ?? {};
  const unchanged = `Nothing on the ${before.scope === 'page' ? 'page' : 'screen'} has changed yet.`;
  const news =
    location.pathname !== from.pathname
      ? [await reportArrival()]
      : [
          arrived === false && NOT_LOADED,
          guard.downloaded && 'A download started.',
          moved && `Now at ${describeAddress(location)}`,
          reportChanges(before, await scanAffordably(), told),
        ].filter(Boolean);
  if (!news.length && !told && !aside.length && action.ifUnchanged) throw new Error(action.ifUnchanged);
  const report = [text, ...aside, ...(news.length || told ? news : [unchanged])].join('\n');
  if (failed) throw new Error(report);
  return report;
}

/** Tells whether a page load that the action started took place. Never resolves on a page that unloads. */
async function performAndSettle(
  action: Action,
  before: Snapshot,
  guard: Guard,
  signal: AbortSignal,
): Promise<boolean | undefined> {
  const returnToDraft = keepKeysInChat();
  const watch = watchPage(before.roots, signal);
  const noteHistoryStep = watchHistory();
  try {
    await action.perform(before, watch);
    await watch.settled(
      (changed) => !!(guard.refused ?? guard.departure ?? guard.downloaded) || (action.awaited?.(changed) ?? true),
    );
    if (!action.targets.length && !action.awaited?.(true)) guard.presumeLoad();
    let arrived: boolean | undefined;
    // One load may replace another, as when a link's handler redirects.
    for (let departure; departure !== guard.departure;) arrived = await (departure = guard.departure);
    if (arrived) await watch.settled();
    return arrived;
  } finally {
    watch.stop();
    guard.release();
    noteHistoryStep();
    forgetReading();
    lastFocused = new WeakRef(focusOnPage());
    returnToDraft();
  }
}

/** The page's focused element. While the chat has the focus, as after an approval, it is the one that had it last. */
export function focusOnPage(): Element {
  const focused = focusedElement() ?? document.body;
  if (!closest(focused, WIDGET) && !is(focused, 'body')) return focused;
  const last = lastFocused?.deref();
  return last && isOnPage(last) && isRendered(last) ? last : document.body;
}
