// The ways out of a page that the Navigation API cannot stop: another window, and a step through the tab's history.
import { isElement, viewOf, type View } from '../dom/rendered-tree.ts';
import { replace } from '../dom/replace.ts';
import { destinationOf, formsThatLeave, formSubmittedBy, linkAround } from './destination.ts';
import { noteMover } from './visitor-moves.ts';

/** What the guard of the running action decides about these exits. */
export interface Doorkeeper {
  signal: AbortSignal;
  /** False once the visitor has taken over. */
  onDuty(): boolean;
  /** Told of a window that a script asked for and did not get. */
  onWindow(url: URL): void;
  /** Whether a form may be submitted now. If not, `submit` can do it later. */
  maySubmit(form: Element, submit: () => void): boolean;
  /** Whether a step through the history may load this page. Other sites' addresses are not known. */
  mayStepTo(url: URL | undefined): boolean;
}

/** The run cannot follow into a new tab, so a link or form that would open one opens here, where it is guarded. */
export function keepInThisTab(root: EventTarget, { signal, onDuty }: Doorkeeper): void {
  const onEvent = (event: Event): void => {
    const source = ((event as SubmitEvent).submitter ?? event.composedPath()[0]) as Node;
    if (!onDuty() || !isElement(source) || (event.type === 'click' && event.isTrusted)) return;
    const opener = event.type === 'submit' ? formSubmittedBy(source) : linkAround(source);
    if (source.hasAttribute('formtarget')) retarget(source, 'formtarget');
    else if (opener) retarget(opener);
  };
  for (const type of ['click', 'submit']) root.addEventListener(type, onEvent, { signal, capture: true });
}

/**
 * Reports a link or form that no script has kept from loading its page. iOS has no `beforeunload`, and before 26.2 no
 * Navigation API, so nothing else tells of that load until the server has answered.
 */
export function watchDefaultLoads(
  root: EventTarget,
  { signal, onDuty }: Doorkeeper,
  onLoad: (view: View) => void,
): void {
  const onEvent = (event: Event): void => {
    const source = ((event as SubmitEvent).submitter ?? event.composedPath()[0]) as Node;
    if (!onDuty() || !isElement(source) || !loadsByDefault(event.type, source)) return;
    const view = viewOf(source);
    setTimeout(() => event.defaultPrevented || onLoad(view));
  };
  for (const type of ['click', 'submit']) root.addEventListener(type, onEvent, { signal, capture: true });
}

function loadsByDefault(type: string, source: Element): boolean {
  // A button within a link submits its form, if the form is valid.
  if (type === 'click' && (formSubmittedBy(source) || !linkAround(source)?.matches(':not([download])'))) return false;
  try {
    return !!destinationOf(source);
  } catch {
    // Not a web address, such as a `mailto:`.
    return false;
  }
}

/** Points a link or form at this tab, and puts its target back once the browser has followed it. */
function retarget(element: Element, attribute = 'target'): void {
  const own = element.getAttribute(attribute);
  const target = own || element.ownerDocument.querySelector('base[target]')?.getAttribute('target');
  if (!target || !isNewWindow(target, viewOf(element))) return;
  element.setAttribute(attribute, '_self');
  setTimeout(() => (own === null ? element.removeAttribute(attribute) : element.setAttribute(attribute, own)));
}

/** No event announces these calls, so the functions are wrapped until the signal aborts. */
export function holdScriptedExits(view: View, { signal, onDuty, onWindow, maySubmit, mayStepTo }: Doorkeeper): void {
  const { open, history, navigation } = view;
  replace(view, 'open', signal, (address, target, features) => {
    if (!onDuty() || !isNewWindow(target || '_blank', view)) return open.call(view, address, target, features);
    onWindow(new URL(address || 'about:blank', view.document.baseURI));
    // A pop-up blocker also returns null, so sites are prepared for it.
    return null;
  });
  const retargeting = (original: () => void) =>
    function (this: Element): void {
      if (onDuty()) retarget(this);
      original.call(this);
    };
  // `submit()` sends no submit event, and a link outside the document sends its click to nobody.
  const [form, link] = [view.HTMLFormElement.prototype, view.HTMLAnchorElement.prototype];
  const submit = retargeting(form.submit);
  replace(form, 'submit', signal, function (this: Element) {
    if (!onDuty() || maySubmit(this, () => form.submit.call(this))) submit.call(this);
    else formsThatLeave.add(this);
  });
  replace(link, 'click', signal, retargeting(link.click));
  if (!navigation) return;
  const go = history.go.bind(history);
  const step = (delta = 0): void => {
    const entry = navigation.entries()[(navigation.currentEntry?.index ?? 0) + Number(delta)];
    if (onDuty()) noteMover('stepping call');
    if (!onDuty() || entry?.sameDocument || mayStepTo(entry?.url ? new URL(entry.url) : undefined)) go(delta);
  };
  replace(history, 'go', signal, step);
  replace(history, 'back', signal, () => step(-1));
  replace(history, 'forward', signal, () => step(1));
}

function isNewWindow(target: string, view: View): boolean {
  if (/^_(self|top|parent)$/i.test(target) || [view.name, window.name].includes(target)) return false;
  const frame = `iframe[name="${CSS.escape(target)}"]`;
  return !view.document.querySelector(frame) && !document.querySelector(frame);
}
