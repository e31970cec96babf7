// Watches an action for page loads: stops those that the call may not cause, and sees the others through.
import type { ToolContext } from '../../../agent/tools/tool.ts';
import { WIDGET } from '../dom/marks.ts';
import { rootOf, viewOf, type View } from '../dom/rendered-tree.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { noteParameters } from '../privacy/withheld-parameters.ts';
import { awaitDeparture, noteDeparture } from './departure.ts';
import { NAVIGATE } from './destination.ts';
import { holdScriptedExits, keepInThisTab, watchDefaultLoads, type Doorkeeper } from './exits.ts';
import { overhearDialogs } from './native-dialogs.ts';
import { controlsThatSubmit, describeHeldSubmit, heldSubmits, SUBMITTED, watchSubmits } from './submits.ts';
import { noteMover } from './visitor-moves.ts';

/** Scripts often navigate once a request returns, after the page has seemed settled. */
const LINGER_MS = 2000;

/** A page load that was stopped. */
interface Refusal {
  /** Unknown for another site in the tab's history. */
  url?: URL;
  inNewWindow?: boolean;
}

export interface Guard {
  refused?: Refusal;
  downloaded?: boolean;
  /** What the page's `alert`, `confirm` and `prompt` said, and how the visitor answered. */
  dialogs: string[];
  /** What became of the submits that the page's script set off. */
  submits: Set<string>;
  /** Set once a page load starts. Stays pending if this page unloads; otherwise tells whether the load took place. */
  departure?: Promise<boolean>;
  /** Waits for a load that was asked for, in a browser that may not announce it. */
  presumeLoad(): void;
  release(): void;
}

interface Permit {
  context: ToolContext;
  /** What to tell the model, on the next page, that this call did. */
  done: string;
  /** The destination that the gate was told of. */
  destination?: URL;
  /** The form that the call is meant to submit. */
  form?: Element;
}

let current: AbortController | undefined;
let refusedLate: Refusal | undefined;
let dialogsLate: string[] = [];
let submitsLate = new Set<string>();

export function guardNavigation(targets: Element[], { context, done, destination, form }: Permit): Guard {
  current?.abort();
  refusedLate = undefined;
  dialogsLate = [];
  submitsLate = new Set();
  noteMover('call');
  const listeners = (current = new AbortController());
  const { signal } = listeners;
  const mayLeave = !!destination || context.allows(NAVIGATE);
  let released = false;
  let visitorActed = false;
  const noteVisitor = (event: Event): void => {
    visitorActed ||= event.isTrusted && !(event.target as Element).closest?.(WIDGET);
  };
  const guard: Guard = {
    dialogs: [],
    submits: new Set(),
    presumeLoad: () => presume(window),
    release() {
      released = true;
      setTimeout(() => listeners.abort(), LINGER_MS);
    },
  };
  const depart = (view: View): void => {
    if (released) return;
    noteMover('loading call');
    if (view === window) noteDeparture(context.callId, [done, ...guard.dialogs, ...guard.submits].join('\n'));
    guard.departure = awaitDeparture(view, context.signal);
  };
  const presume = (view: View): void => {
    if (!view.navigation && !guard.departure && !guard.refused) depart(view);
  };
  const permits = (url?: URL): boolean =>
    mayLeave && !!url?.protocol.startsWith('http') && [location.origin, destination?.origin].includes(url.origin);
  const refuse = (refusal: Refusal): void => {
    guard.refused = refusal;
    if (released) refusedLate = refusal;
    // A form that may not load its page has not been sent.
    if (!refusal.inNewWindow) (released ? submitsLate : guard.submits).delete(SUBMITTED);
  };
  const doorkeeper: Doorkeeper = {
    signal,
    onDuty: () => !visitorActed,
    onWindow(url) {
      // A link that opens its own address by script is followed in this tab. Other windows are refused, because
      // they may depend on their opener, as a sign-in pop-up does.
      if (url.href === destination?.href) location.assign(url);
      else refuse({ url, inNewWindow: true });
    },
    maySubmit(submitted, submit) {
      const isHeld = !!context.mustStayRoutine?.();
      if (isHeld) heldSubmits.set(submitted, submit);
      else if (submitted === form) return true;
      for (const target of targets) controlsThatSubmit.add(target);
      (released ? submitsLate : guard.submits).add(isHeld ? describeHeldSubmit(submitted) : SUBMITTED);
      return !isHeld;
    },
    mayStepTo(url) {
      if (!permits(url)) refuse({ url });
      return permits(url);
    },
  };
  const views = new Set([window, ...targets.map(viewOf)]);
  // A form's events do not leave its shadow root.
  for (const root of new Set([...views, ...targets.map(rootOf)])) {
    watchSubmits(root, doorkeeper);
    keepInThisTab(root, doorkeeper);
    watchDefaultLoads(root, doorkeeper, presume);
    if (root !== window) root.addEventListener('formdata', noteParameters, { signal, capture: true });
  }
  for (const view of views) {
    holdScriptedExits(view, doorkeeper);
    overhearDialogs(view, signal, (report) => {
      if (visitorActed) return;
      (released ? dialogsLate : guard.dialogs).push(report);
      noteMover('call');
    });
    const onNavigate = (event: NavigateEvent): void => {
      // `userInitiated` alone proves nothing: Chromium sets it for a form that a scripted click submits.
      if (event.destination.sameDocument || (visitorActed && (released || event.userInitiated))) return;
      if (event.downloadRequest !== null) return void (guard.downloaded = true);
      const url = new URL(event.destination.url);
      if (event.defaultPrevented) return void (guard.departure = Promise.resolve(false));
      // A load that cannot be cancelled, such as by the browser's Back button, must not be reported as stopped.
      if (permits(url) || !event.cancelable) return depart(view);
      event.preventDefault();
      refuse({ url });
    };
    if (view.navigation) view.navigation.addEventListener('navigate', onNavigate, { signal });
    else view.addEventListener('beforeunload', () => depart(view), { signal });
    // On iOS, this is the only sign of a load that a script began.
    view.addEventListener('pagehide', () => visitorActed || presume(view), { signal });
    // Once the visitor clicks or types on the page, a load may be their doing, and is no longer stopped.
    for (const type of ['pointerdown', 'keydown']) {
      view.addEventListener(type, noteVisitor, {
        signal,
        capture: true,
      });
    }
  }
  return guard;
}

export function describeRefusal({ url, inNewWindow }: Refusal): string {
  const attempt = `The page then tried to open ${url ? describeAddress(url) : 'a page outside this site'}`;
  return inNewWindow
    ? `${attempt} in a new window, which was stopped because only the visitor can open one.`
    : `${attempt}, which was stopped because that needs permission.`;
}

/** A page load that was stopped, and dialogs and submits that the page set off, after their call had been answered. */
export const lateNews = (): string[] => [
  ...dialogsLate,
  ...submitsLate,
  ...(refusedLate ? [describeRefusal(refusedLate)] : []),
];
