// What every action has in common: look, do, let the page settle, and say what changed.
import { ToolError, type ToolContext } from '../../agent/tool.ts';
import { formsThatLeave } from './destination.ts';
import { closest, focusedElement, is, viewOf } from './dom.ts';
import { describeRefusal, guardNavigation } from './navigation.ts';
import { WIDGET } from './privacy.ts';
import { forgetReading, reportArrival, reportChanges } from './report.ts';
import { scan, type Snapshot } from './scan.ts';
import { watchPage, type Watch } from './settle.ts';

/** On a larger page, changes are looked for on screen only. */
const MAX_ELEMENTS_COMPARED = 8000;

export interface Action {
  /** "Clicked 'Save'." */
  done: string;
  targets: Element[];
  destination?: URL;
  /** The form that the action may submit. */
  form?: Element;
  perform(before: Snapshot, watch: Watch): unknown;
  /** Something that the action should bring about, and that is worth a longer wait. */
  awaited?(): boolean;
  /** Reads back what happened, in place of `done`. */
  verify?(): Outcome | undefined;
}

export interface Outcome {
  text: string;
  failed?: boolean;
  /** Elements whose new state the text already gives. */
  told?: Element[];
}

export const scanForChanges = (): Promise<Snapshot> =>
  scan(document.getElementsByTagName('*').length > MAX_ELEMENTS_COMPARED ? 'viewport' : 'page');

export async function act(action: Action, context: ToolContext): Promise<string> {
  const { done, destination, targets, form } = action;
  const address = location.href;
  const before = await scanForChanges();
  context.signal.throwIfAborted();
  const draft = unfinishedMessage();
  const watch = watchPage(before.roots, context.signal);
  const guard = guardNavigation(new Set([window, ...targets.map(viewOf)]), { context, done, destination });
  let arrived: boolean | undefined;
  try {
    await action.perform(before, watch);
    await watch.settled(action.awaited);
    // One load may replace another, as when a link's handler redirects.
    for (let departure; departure !== guard.departure;) arrived = await (departure = guard.departure);
    if (arrived) await watch.settled();
  } finally {
    watch.stop();
    guard.release();
    forgetReading();
    draft?.focus();
  }

  if (guard.refused) {
    if (form) formsThatLeave.add(form);
    const advice = form
      ? 'Repeat this call to ask for it.'
      : 'Use page_navigate if it is offered, or tell the visitor.';
    throw new ToolError('forbidden', `${done} ${describeRefusal(guard.refused)} ${advice}`);
  }
  if (location.href.split('?')[0] !== address.split('?')[0] || !targets.length) {
    if (arrived === false) throw new Error(NOT_LOADED);
    return `${done} ${await reportArrival()}`.trim();
  }
  const { text = done, failed, told } = action.verify?.() ?? {};
  const changes = reportChanges(before, await scanForChanges(), told);
  const silence = told ? '' : 'Nothing on the page has changed yet.';
  const report = [text, arrived === false ? NOT_LOADED : '', changes || silence].filter(Boolean).join('\n');
  if (failed) throw new Error(report);
  return report;
}

const NOT_LOADED = 'No new page has loaded: it was cancelled, is a download, or is slow.';

/** The message box, if the visitor is in the middle of typing there. Their next keys must not land in the page. */
function unfinishedMessage(): HTMLElement | undefined {
  const focused = focusedElement();
  return is(focused, 'textarea') && focused.value && closest(focused, WIDGET) ? focused : undefined;
}
