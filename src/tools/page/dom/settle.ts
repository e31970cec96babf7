import { pause } from '../../../common/abort.ts';
import { WIDGET } from './marks.ts';
import { isElement } from './rendered-tree.ts';

const QUIET_MS = 40;
/** For a page that never stops changing. */
const RESTLESS_MS = 1000;
const AWAITED_MS = 2000;
/** For a page that says it is loading. */
const BUSY_MS = 3000;
const MOVING = /opacity|transform|translate|scale|height|visibility|left|top|right|bottom/i;

export interface Watch {
  signal?: AbortSignal;
  /** Resolves once the page has been quiet for a moment. `awaited` is given a longer while to come true. */
  settled(awaited?: (changed: boolean) => boolean): Promise<void>;
  stop(): void;
}

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return pause(ms).then(() => signal?.throwIfAborted());
}

/** Starts before an action, so that what was already loading or moving is not waited for. */
export function watchPage(roots: Iterable<Document | ShadowRoot>, signal?: AbortSignal): Watch {
  const watched = [...roots];
  const busyElements = (): Element[] => watched.flatMap((root) => [...root.querySelectorAll('[aria-busy=true]')]);
  const animations = (): Animation[] => watched.flatMap((root) => root.getAnimations());
  const old = new Set<unknown>([...busyElements(), ...animations()]);
  let changedAt = 0;
  const observer = new MutationObserver((records) => {
    if (!records.every(isOurs)) changedAt = performance.now();
  });
  for (const root of watched) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  return {
    signal,
    async settled(awaited = () => true) {
      const start = performance.now();
      for (let wait = QUIET_MS; ; wait = QUIET_MS / 2) {
        await sleep(wait, signal);
        const now = performance.now();
        const busy =
          isInViewTransition() || busyElements().some((element) => !old.has(element) && !element.closest(WIDGET));
        // Without a change to the page, an animation is only a focus ring or a ripple.
        const moving =
          changedAt > 0 && animations().some((animation) => !old.has(animation) && isTransition(animation));
        const restless = now - changedAt < QUIET_MS || moving;
        const patience = busy ? BUSY_MS : !awaited(changedAt > 0) ? AWAITED_MS : restless ? RESTLESS_MS : 0;
        if (now - start >= patience) return;
      }
    },
    stop: () => observer.disconnect(),
  };
}

/** Hit tests find nothing during a view transition. `:is` keeps a browser without the selector from throwing. */
const isInViewTransition = (): boolean => document.documentElement.matches(':is(:active-view-transition)');

/** Waits out a view transition that began before the action, as when a page is first drawn. */
export async function outlastViewTransition(signal: AbortSignal): Promise<void> {
  const deadline = performance.now() + BUSY_MS;
  while (isInViewTransition() && performance.now() < deadline) await sleep(QUIET_MS, signal);
}

function isOurs({ target, addedNodes, removedNodes }: MutationRecord): boolean {
  const isWidget = (node: Node): boolean => isElement(node) && !!node.closest(WIDGET);
  const moved = [...addedNodes, ...removedNodes];
  return isWidget(target) || (moved.length > 0 && moved.every(isWidget));
}

/** Something that is on its way in or out, unlike a spinner or a change of colour. */
function isTransition({ playState, effect }: Animation): boolean {
  const keyframes = effect as KeyframeEffect | null;
  if (playState !== 'running' || !keyframes || keyframes.pseudoElement) return false;
  if (Number(keyframes.getComputedTiming().endTime) > RESTLESS_MS) return false;
  return keyframes.getKeyframes().some((frame) => MOVING.test(Object.keys(frame).join()));
}

/** Looks again and again, until what it sees will do or the time is up. Returns what it saw last. */
export async function poll<Seen>(
  ms: number,
  signal: AbortSignal | undefined,
  look: () => Seen | Promise<Seen>,
  willDo: (seen: Seen) => boolean = Boolean,
): Promise<Seen> {
  const deadline = performance.now() + ms;
  for (let wait = 5; ; wait = Math.min(wait * 2, 100)) {
    const seen = await look();
    if (willDo(seen) || performance.now() >= deadline) return seen;
    await sleep(wait, signal);
  }
}
