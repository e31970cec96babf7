// Finds the element that a call means, by its ref or by its name. It never guesses.
import { ToolError } from '../../../agent/tools/tool.ts';
import { isOffLimits } from '../dom/marks.ts';
import { asData, fold } from '../dom/page-text.ts';
import { isOnPage } from '../dom/rendered-tree.ts';
import { formatLine, locatePieces, nameIn, type Line } from './lines.ts';
import { elementWithRef } from './refs.ts';
import { latestLines, scan } from './scan.ts';

interface Candidate {
  element: Element;
  line: Line;
}

export class NoSuchTarget extends ToolError {}

const MAX_LISTED = 10;

/** Takes a ref as models write it: `e12`, `[e12]`, or a whole line that holds one. */
const refIn = (given: string): string | undefined =>
  (/^\W*(e\d+)\W*$/i.exec(given) ?? /\[(e\d+)\]/.exec(given))?.[1]?.toLowerCase();

/** Throws what the model should do instead. */
export async function elementOf(given: string): Promise<Element> {
  const ref = refIn(given);
  if (ref) {
    const element = elementWithRef(ref);
    if (!element) throw new NoSuchTarget('failed', `${ref} is not on the page now.`);
    return element;
  }
  const { lines } = await scan('page');
  const candidates = candidatesFor(given, lines);
  if (candidates.length === 1) return candidates[0]!.element;
  if (candidates.length)
    throw refusal(`${candidates.length} things have that name. Give the ref of one:`, candidates, lines);
  const alike = controlsAmong(lines, ({ text }) => bare(text).includes(bare(given)));
  if (!alike.length) throw new NoSuchTarget('invalid_arguments', 'Nothing has that name.');
  throw refusal('Nothing has exactly that name. If it is one of these, give its ref:', alike, lines);
}

/** For what cannot wait, such as a highlight: a name is looked up in the latest snapshot. */
export function findElement(given: unknown): Element | undefined {
  const ref = refIn(String(given));
  if (ref) return elementWithRef(ref);
  const candidates = candidatesFor(String(given), latestLines());
  return candidates.length === 1 ? candidates[0]!.element : undefined;
}

const bare = (name: string): string =>
  fold(name.replaceAll('_', ' '))
    .replace(/["'“”]/g, '')
    .replace(/^[* ]+(?=.)|(?<=.)[:* ]+$/g, '');

function candidatesFor(given: string, lines: Line[]): Candidate[] {
  const name = bare(given);
  if (!name) return [];
  // A name comes first: a day in a calendar is not a ref, and a button called "Link" is not any link.
  for (const search of [withName, withNameAndRef, withNumber, withRole]) {
    const found = search(name, lines);
    if (found.length) return found.filter(({ element }) => isOnPage(element) && !isOffLimits(element));
  }
  return [];
}

/** Controls of that name. Failing those, text that is just those words, since a listener may be anywhere. */
function withName(name: string, lines: Line[]): Candidate[] {
  const controls = controlsAmong(lines, (line) =>
    [line.text, nameIn(line)].some((text) => [bare(text), bare(text.replace(/ \(.*\)$/, ''))].includes(name)),
  );
  const texts = lines
    .filter((line) => line.pieces && bare(line.text).includes(name))
    .flatMap((line) =>
      locatePieces(line)
        .filter(({ piece, words }) => bare(words) === name && (piece.isClickable || !controls.length))
        .map(({ piece }) => ({ element: piece.element, line })),
    );
  return [...controls, ...texts];
}

/** As in `link_Home_e12`. */
function withNameAndRef(nameAndRef: string, lines: Line[]): Candidate[] {
  const [, name, ref] = /^(.+) (e\d+)$/.exec(nameAndRef) ?? [];
  return name ? withName(name, lines).filter(({ element }) => element === elementWithRef(ref!)) : [];
}

function withNumber(name: string): Candidate[] {
  const element = /^\d+$/.test(name) && elementWithRef(`e${name}`);
  return element ? [{ element, line: { element, text: '' } }] : [];
}

/** As in "the searchbox". */
function withRole(name: string, lines: Line[]): Candidate[] {
  return controlsAmong(lines, ({ text }) => text.split(' ', 1)[0] === name);
}

function controlsAmong(lines: Line[], isMeant: (line: Line) => boolean): Candidate[] {
  return lines
    .filter((line) => line.state !== undefined && isMeant(line))
    .map((line) => ({ element: line.element, line }));
}

/** Each candidate comes after the nearest text, which tells one "Delete" from another. */
function refusal(message: string, candidates: Candidate[], lines: Line[]): ToolError {
  const shown = candidates.slice(0, MAX_LISTED);
  const captionOf = (line: Line): Line[] => {
    const index = lines.indexOf(line);
    const caption = lines.slice(Math.max(index - 4, 0), index).findLast(({ state }) => state === undefined);
    return caption && line.state !== undefined && caption.text.length < 200 ? [caption] : [];
  };
  const listed = new Set(shown.flatMap(({ line }) => [...captionOf(line), line]));
  const isCandidate = (piece: { element: Element }): boolean => shown.some(({ element }) => element === piece.element);
  return new ToolError(
    'invalid_arguments',
    `${message}\n${asData([...listed].map((line) => formatLine(line, isCandidate)))}`,
  );
}
