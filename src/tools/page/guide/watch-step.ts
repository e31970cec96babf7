// Points at a step's control, and waits until the visitor uses it, does something else, or loses it.
import type { Guide, StepOutcome, StepTarget } from '../../../agent/tools/tool.ts';
import { PAGE_ACTION_EVENT } from '../../../common/page-action-event.ts';
import { highlightAll, scrollTo, surfaceOf } from '../act/target.ts';
import { isOffLimits } from '../dom/marks.ts';
import { closest, contains, fieldsOf, findAncestor, isOnPage, isRendered, referencedBy } from '../dom/rendered-tree.ts';
import { boxOnScreen } from '../dom/ring.ts';
import { CONTROL, hasHandler, isChecked } from '../dom/roles.ts';
import { poll, sleep, watchPage } from '../dom/settle.ts';
import { findShown } from '../intent/find-again.ts';
import { awaitDeparture } from '../navigation/departure.ts';
import { formSubmittedBy, linkAround } from '../navigation/destination.ts';
import { quote } from '../read/names.ts';
import { scanAffordably, type Snapshot } from '../read/scan.ts';
import { controlAt, takesValue, watchDeeds } from './deeds.ts';
import { progressOf, saveProgress, type Progress } from './progress.ts';

const CHECK_MS = 100;
/** How long a control may be missing: while the page draws it again, or draws itself after a load. */
const REDRAW_MS = 600;
const LOAD_MS = 3000;
const NEAR_PX = 300;
const MAX_OTHERS = 5;

export const watchStep: Guide['watch'] = async ({ target }, { callId, signal, onTarget }) => {
  dispatchEvent(new Event(PAGE_ACTION_EVENT));
  for (let patience = LOAD_MS; ; patience = progressOf(callId) ? REDRAW_MS : 0) {
    signal.throwIfAborted();
    const progress = progressOf(callId);
    const outcome = progress && outcomeOf(progress);
    if (outcome) return outcome;
    const element = await poll(patience, signal, () => findShown(target));
    const page = element && (await scanAffordably());
    signal.throwIfAborted();
    if (element && page) {
      onTarget(stepTarget(element, page));
      await pointAt(element, progress ?? { callId, path: location.pathname, others: [] }, signal);
    } else if (progress) {
      return 'gone';
    } else {
      // The step belongs to another tab, which alone can tell that it has lost the control.
      onTarget(undefined);
      await sleep(LOAD_MS, signal);
    }
  }
};

function outcomeOf(progress: Progress): StepOutcome | undefined {
  if (progress.done) return 'done';
  if (progress.others.length) return 'other';
  if (progress.path === location.pathname) return;
  saveProgress({ ...progress, others: ['went to another page'] });
  return 'other';
}

function stepTarget(element: Element, { lines }: Snapshot): StepTarget {
  const box = boxOnScreen(surfaceOf(element));
  const isNear = (control: Element): boolean => Math.abs(boxOnScreen(control).y - box.y) < NEAR_PX;
  const neighbours = lines.flatMap((line) => (line.state !== undefined && isNear(line.element) ? line.element : []));
  return {
    box: () => boxOnScreen(surfaceOf(element)),
    neighbours: () => neighbours.map(boxOnScreen),
    goTo() {
      scrollTo(element);
      (controlAt(element) as HTMLElement).focus({ preventScroll: true });
    },
  };
}

/** Resolves when the control has gone, or when the visitor has done something and the page has answered it. */
async function pointAt(element: Element, progress: Progress, stopped: AbortSignal): Promise<void> {
  const watching = new AbortController();
  const { signal } = watching;
  const [path, state] = [location.pathname, stateOf(element)];
  let answered: Promise<void> | undefined;
  const note = (used: Element): void => {
    if (isPartOf(element, used)) progress.done = true;
    else progress.others = [...new Set([...progress.others, describeUse(used)])].slice(0, MAX_OTHERS);
    saveProgress(progress);
    answered ??= awaitAnswerOfPage(used, signal);
  };
  saveProgress(progress);
  watchDeeds(element, signal, (used, isTrusted) => {
    if (isPartOf(element, used) || (isTrusted && isDetour(element, used))) note(used);
  });
  const removeRing = highlightAll([element]);
  const end = (): void => {
    watching.abort();
    removeRing();
  };
  stopped.addEventListener('abort', end, { signal });
  try {
    while (!answered && isOnPage(element) && isRendered(surfaceOf(element)) && location.pathname === path) {
      await sleep(CHECK_MS, signal);
      // A menu may open on the way down of a press, on an arrow key or under the pointer, with no click at all.
      if (!answered && stateOf(element) !== state) note(element);
    }
    await answered;
  } finally {
    end();
  }
}

const stateOf = (element: Element): string =>
  String([element.ariaExpanded === 'true', element.role === 'tab' && element.ariaSelected, isChecked(element)]);

function isPartOf(target: Element, used: Element): boolean {
  if (contains(target, used) || controlAt(used) === controlAt(target)) return true;
  // A field's suggestions and a checkbox's drawn box lie outside it.
  return takesValue(target) ? isSuggestionOf(target, used) : contains(surfaceOf(target), used);
}

/** Any option may be the field's, unless the field says which list is its own. */
function isSuggestionOf(field: Element, used: Element): boolean {
  const lists = ['aria-controls', 'aria-owns'].flatMap((attribute) => referencedBy(field, attribute));
  return !!closest(used, '[role=option]') && (!lists.length || lists.some((list) => contains(list, used)));
}

/** A click on plain text does nothing, and filling in a form is on the way to its submit button. */
function isDetour(target: Element, used: Element): boolean {
  const control = controlAt(used);
  const form = formSubmittedBy(target);
  const isField = takesValue(control) || isChecked(control) !== undefined;
  if (form && isField && fieldsOf(form).includes(control as HTMLInputElement)) return false;
  if (control.matches(CONTROL) || getComputedStyle(used).cursor === 'pointer') return true;
  // A framework's root has a handler for the whole page.
  return !!findAncestor(used, (part) => hasHandler(part) && !contains(part, target));
}

const describeUse = (used: Element): string =>
  isOffLimits(used) ? 'used a private part of the page' : `used ${quote(controlAt(used))}`;

/** Never resolves on a page that unloads. The next page then finds the progress, and answers. */
async function awaitAnswerOfPage(used: Element, signal: AbortSignal): Promise<void> {
  const from = location.href;
  const watch = watchPage([document, used.ownerDocument]);
  let departure: Promise<boolean> | undefined;
  const depart = (): unknown => (departure = awaitDeparture(window, signal));
  if (window.navigation) {
    const onNavigate = ({ destination, downloadRequest }: NavigateEvent): unknown =>
      destination.sameDocument || downloadRequest !== null || depart();
    navigation.addEventListener('navigate', onNavigate, { signal });
  } else addEventListener('beforeunload', depart, { signal });
  // A router may fetch the next view before it changes the address, and a form waits for its server.
  const leadsOn = linkAround(used)?.matches(':not([href^="#"],[href^="javascript:"],[role])');
  await watch.settled(
    (changed) => !!departure || (leadsOn ? location.href !== from : changed || !formSubmittedBy(used)),
  );
  if (await departure) await watch.settled();
  watch.stop();
}
