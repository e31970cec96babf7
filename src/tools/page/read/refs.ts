import { REF_COUNT_KEY } from '../../../common/ref-count-key.ts';
import { isOffLimits } from '../dom/marks.ts';
import { isOnPage } from '../dom/rendered-tree.ts';

const refs = new WeakMap<Element, string>();
const elements = new Map<string, WeakRef<Element>>();
const collected = new FinalizationRegistry<string>((ref) => elements.delete(ref));
// A thread outlives the page and moves between tabs, so the count is kept for the whole origin.
let count = 0;
let counting = false;
let marked = 0;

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
    count = Math.max(count, Number(localStorage.getItem(REF_COUNT_KEY)) || 0);
    localStorage.setItem(REF_COUNT_KEY, String(count));
  } catch {
    // Storage is blocked or full. Counting on from the time keeps refs unique, though longer.
    count = Math.max(count, Date.now());
  }
}

/** Refs that are given from now on count as new. */
export function markRefs(): void {
  marked = count;
}

export function holdsNewRef(text: string): boolean {
  return [...text.matchAll(/\[e(\d+)]/g)].some(([, number]) => Number(number) > marked);
}

export const hasRef = (element: Element): boolean => refs.has(element);

/** The element, if the agent may touch what the ref stands for now. */
export function elementWithRef(ref: string): Element | undefined {
  const element = elements.get(ref)?.deref();
  return element && isOnPage(element) && !isOffLimits(element) ? element : undefined;
}

/** Lets a ref of an earlier page load stand for this element. One that it has already stays valid too. */
export function giveRef(element: Element, ref: string): void {
  refs.set(element, ref);
  elements.set(ref, new WeakRef(element));
}
