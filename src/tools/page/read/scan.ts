// Reads the page into lines, a few milliseconds at a time.
import { isOffLimits } from '../dom/marks.ts';
import { findModal, isReachable } from '../dom/modal.ts';
import { nextTask } from '../dom/next-task.ts';
import { rootOf } from '../dom/rendered-tree.ts';
import { poll } from '../dom/settle.ts';
import { countKnownSecrets } from '../privacy/known-secrets.ts';
import { noteSecretsInSteps } from '../privacy/note-secrets.ts';
import type { Line } from './lines.ts';
import { noteUses } from './uses.ts';
import { Walker, type Walk } from './walker.ts';

export type Scope = 'viewport' | 'page';

export interface Snapshot {
  scope: Scope;
  lines: Line[];
  /** The document, with the shadow roots and frames that were entered. */
  roots: Set<Document | ShadowRoot>;
  modal?: Element;
  /** The lines that the modal keeps out of `lines`. */
  behind: Line[];
}

const SLICE_MS = 12;
const MAX_AFFORDABLE_ELEMENTS = 8000;

let latest: Snapshot | undefined;

/** For what cannot wait for a scan. The page may have changed since. */
export const latestLines = (): Line[] => latest?.lines ?? [];

export async function scan(scope: Scope): Promise<Snapshot> {
  await inSlices(noteSecretsInSteps(document));
  const known = countKnownSecrets();
  const snapshot = await walkPage(scope);
  // Frames and shadow roots are found only by walking. If they hold new secrets, earlier lines may repeat them.
  return countKnownSecrets() === known ? snapshot : walkPage(scope);
}

async function walkPage(scope: Scope): Promise<Snapshot> {
  const walker = new Walker();
  const screen = scope === 'viewport' ? { top: 0, left: 0, right: innerWidth, bottom: innerHeight } : undefined;
  await inSlices(walker.start(document.documentElement, screen));
  const { roots, layers } = walker;

  const modal = findModal(layers);
  const open = new Set(modal && layers.filter((layer) => isReachable(layer, modal)));
  const isOpen = ({ layer }: Line): boolean => !modal || (!!layer && open.has(layer));
  const lines = walker.lines.finish();
  noteUses(lines);
  return (latest = { scope, roots, modal, lines: lines.filter(isOpen), behind: lines.filter((line) => !isOpen(line)) });
}

/** The lines of one part of the page, such as a list that a field opened. */
export async function scanPart(element: Element): Promise<Line[]> {
  if (isOffLimits(element)) return [];
  const walker = new Walker();
  await inSlices(noteSecretsInSteps(rootOf(element)));
  await inSlices(walker.start(element));
  return walker.lines.finish();
}

export async function inSlices(walk: Walk): Promise<void> {
  for (let until = performance.now() + SLICE_MS; !walk.next().done;) {
    if (performance.now() < until) continue;
    await nextTask();
    until = performance.now() + SLICE_MS;
  }
}

/** The whole page, unless it is so large that only the screen can be read at every action. */
export const scanAffordably = (): Promise<Snapshot> =>
  scan(document.getElementsByTagName('*').length > MAX_AFFORDABLE_ELEMENTS ? 'viewport' : 'page');

/** Waits until the page shows something that it did not, or the time is up. Returns those lines. */
export async function expectNewLines(before: Snapshot, ms: number, signal?: AbortSignal): Promise<Line[]> {
  const old = new Set(before.lines.map(({ element }) => element));
  return poll(
    ms,
    signal,
    async () => (await scanAffordably()).lines.filter(({ element }) => !old.has(element)),
    (lines) => lines.length > 0,
  );
}
