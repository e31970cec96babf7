import { ToolError } from '../../../agent/tools/tool.ts';
import { isOffLimits } from '../dom/marks.ts';
import { isOnPage } from '../dom/rendered-tree.ts';

// A thread outlives the page and moves between tabs, so the count is kept for the whole origin.
const COUNT_KEY = 'agent-chat:refs';

const refs = new WeakMap<Element, string>();
const elements = new Map<string, WeakRef<Element>>();
const collected = new FinalizationRegistry<string>((ref) => elements.delete(ref));
let count = 0;
let counting = false;

export function refOf(element: Element): string {
  let ref = refs.get(element);
  if (!ref) {
    refs.set(element, (ref = `e${nextNumber()}`));
    elements.set(ref, new WeakRef(element));
    collected.register(element, ref);
  }
  return ref;
}

/** Storage is read before a batch of new refs and written after it. */
function nextNumber(): number {
  if (!counting) {
    counting = true;
    syncCount();
    queueMicrotask(() => {
      counting = false;
      syncCount();
    });
  }
  return ++count;
}

/** Sites clear their storage, on signing out for instance, so the count is written again as the page is left. */
export function keepRefCount(): void {
  syncCount();
  addEventListener('pagehide', syncCount);
}

function syncCount(): void {
  try {
    count = Math.max(count, Number(localStorage.getItem(COUNT_KEY)) || 0);
    localStorage.setItem(COUNT_KEY, String(count));
  } catch {
    // Storage is blocked or full. Counting on from the time keeps refs unique, though longer.
    count = Math.max(count, Date.now());
  }
}

/** Takes a ref as models write it: `e12`, `[e12]` or `12`. */
const numberIn = (ref: string): string | undefined => /^\W*e?(\d+)\W*$/i.exec(ref)?.[1] ?? /\[e(\d+)\]/.exec(ref)?.[1];

/** The element, if the ref is one and the agent may touch what it stands for now. */
export function findElement(ref: unknown): Element | undefined {
  const element = elements.get(`e${numberIn(String(ref))}`)?.deref();
  return element && isOnPage(element) && !isOffLimits(element) ? element : undefined;
}

/** Like `findElement`, but throws what the model should do instead. */
export function elementOf(ref: string): Element {
  const number = numberIn(ref);
  if (!number) {
    throw new ToolError('invalid_arguments', 'A ref is the code in square brackets. Call page_read to see the refs.');
  }
  const element = findElement(ref);
  if (!element) {
    throw new Error(`e${number} is not on the page now. Call page_read for the current refs.`);
  }
  return element;
}
