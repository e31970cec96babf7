// Tells a move that the visitor made, with Back or a link or the address bar, from one that a call made.
import { WIDGET } from '../dom/marks.ts';

const MOVER_KEY = 'agent-chat:mover';
/** A page load that comes later than this after a press is not put down to it. */
const CAUSE_MS = 10_000;

/** `history` is Back or Forward. */
export type Move = 'history' | 'elsewhere';

/** Who acted last, and so is behind the next change of address. A call says when it loads a page or steps back. */
interface Mover {
  who: 'visitor' | 'call' | 'loading call' | 'stepping call';
  at: number;
}

let mover: Mover | undefined;
let latest: { move: Move; at: number } | undefined;
let watching = false;

export function noteMover(who: Mover['who']): void {
  // A step through the history loads a page too.
  if (who === 'loading call' && mover?.who === 'stepping call') return;
  mover = { who, at: Date.now() };
  // A page from the back/forward cache may show before this one is told that it is hidden.
  if (who !== 'visitor') leaveMover();
}

/** How the visitor came to this address, if they did so by themselves and after that time. */
export const visitorsMoveSince = (time: number): Move | undefined =>
  latest && latest.at > time ? latest.move : undefined;

export function watchMoves(): void {
  if (watching) return;
  watching = true;
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  mover = takeMover();
  // A load with no referrer, which no call began, came from the address bar or a bookmark.
  if (!document.referrer && (!mover || mover.who === 'call')) noteMover('visitor');
  if (load && load.type !== 'reload') judge(load.type === 'back_forward', performance.timeOrigin);
  mover = undefined;

  addEventListener('pagehide', () => mover?.who === 'visitor' && leaveMover());
  addEventListener('pageshow', ({ persisted }) => {
    if (!persisted) return;
    mover = takeMover();
    judge(true);
  });
  for (const type of ['pointerdown', 'keydown']) {
    const onInput = (event: Event): void => {
      const isOnPage = !event.composedPath().some((node) => (node as Element).matches?.(WIDGET));
      if (event.isTrusted && isOnPage) noteMover('visitor');
    };
    addEventListener(type, onInput, true);
  }
  if (!window.navigation) return addEventListener('popstate', () => mover?.who === 'call' || judge(true));
  navigation.addEventListener('currententrychange', ({ navigationType: type, from }) => {
    if (from.sameDocument && (type === 'push' || type === 'traverse') && from.url !== location.href)
      judge(type === 'traverse');
  });
}

function judge(throughHistory: boolean, at = Date.now()): void {
  const who = mover && at - mover.at < CAUSE_MS ? mover.who : undefined;
  if (throughHistory ? who !== 'stepping call' : who === 'visitor') {
    latest = { move: throughHistory ? 'history' : 'elsewhere', at };
  } else if (who) latest = undefined;
  if (who === 'stepping call') noteMover('call');
}

function leaveMover(): void {
  try {
    if (mover && Date.now() - mover.at < CAUSE_MS) sessionStorage.setItem(MOVER_KEY, JSON.stringify(mover));
  } catch {
    // The next page then goes by its referrer.
  }
}

function takeMover(): Mover | undefined {
  try {
    const left = JSON.parse(sessionStorage.getItem(MOVER_KEY) ?? 'null') as Mover | null;
    sessionStorage.removeItem(MOVER_KEY);
    return left ?? undefined;
  } catch {
    return undefined;
  }
}

/** For the model. Empty if the visitor has stayed where the calls left them. */
export function describeMoveSince(time: number): string {
  const move = visitorsMoveSince(time);
  if (!move) return '';
  const how = move === 'history' ? 'pressed Back or Forward' : 'went to another page';
  return `The visitor then ${how} by themselves. What was done before still stands: do not submit it again, and do not take them away from here unless they ask.`;
}
