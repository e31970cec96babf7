// What this tab has seen of a step. It is saved at once, since the click that does a step may also unload the page.

const KEY = 'agent-chat:guide';

export interface Progress {
  callId: string;
  /** The view that the step was shown on. */
  path: string;
  /** The visitor has done the step. */
  done?: boolean;
  /** What else they did, for the model: "used 'Help'". */
  others: string[];
}

let latest: Progress | undefined;

export function saveProgress(progress: Progress): void {
  latest = progress;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    // After a page load, the visitor then has to say that the step is done.
  }
}

/** Undefined if this tab has not shown the step. */
export function progressOf(callId: string): Progress | undefined {
  try {
    latest = (JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Progress | null) ?? latest;
  } catch {
    // What this page has saved is still known.
  }
  return latest?.callId === callId ? latest : undefined;
}
