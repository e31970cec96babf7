// A call that loads a page leaves a note, so that the next page can give its result.
import type { Tool } from '../../../agent/tools/tool.ts';
import { PAGE_ACTION_EVENT } from '../../../common/page-action-event.ts';
import type { View } from '../dom/rendered-tree.ts';
import { reportLoadedPage } from './arrival.ts';
import { describeMoveSince } from './visitor-moves.ts';

const DEPARTURE_KEY = 'agent-chat:departure';
/** A download or an empty response ends a navigation without any event. */
const DEPARTURE_MS = 10_000;

export function awaitDeparture(view: View, stopped: AbortSignal): Promise<boolean> {
  const listeners = new AbortController();
  const { signal } = listeners;
  return new Promise<boolean>((resolve) => {
    const timer = setTimeout(resolve, DEPARTURE_MS, false);
    const on = (target: EventTarget | null | undefined, type: string, listener: () => void): void =>
      target?.addEventListener(type, listener, { signal });
    signal.addEventListener('abort', () => clearTimeout(timer));
    on(stopped, 'abort', () => resolve(false));
    on(view.navigation, 'navigateerror', () => resolve(false));
    // A router took the navigation over, a frame loaded, or the visitor came back to this page from the page cache.
    on(view.navigation, 'navigatesuccess', () => resolve(true));
    if (view !== window) return on(view.frameElement, 'load', () => resolve(true));
    on(view, 'pagehide', () => {
      clearTimeout(timer);
      on(view, 'pageshow', () => resolve(true));
    });
  }).finally(() => listeners.abort());
}

export function noteDeparture(callId: string, done: string): void {
  try {
    sessionStorage.setItem(DEPARTURE_KEY, JSON.stringify({ callId, done, at: Date.now() }));
  } catch {
    // Without storage, the next page reports the outcome as unknown.
  }
}

/** The result of a call that loaded this page, or `undefined` if it was cut short by something else. */
export async function recoverDeparture(callId: string): Promise<string | undefined> {
  let departure: { callId?: string; done?: string; at?: number } | null;
  try {
    departure = JSON.parse(sessionStorage.getItem(DEPARTURE_KEY) ?? 'null');
  } catch {
    return;
  }
  if (departure?.callId !== callId) return;
  dispatchEvent(new Event(PAGE_ACTION_EVENT));
  return [departure.done, describeMoveSince(departure.at ?? 0), await reportLoadedPage()].filter(Boolean).join(' ');
}

/** The `recover` of every tool that may load a page. */
export const recover: Tool['recover'] = (_, { callId }) => recoverDeparture(callId);
