// Which lines of a snapshot are new, have moved or have gone.
import type { Line } from './lines.ts';

export interface Diff {
  added: Set<Line>;
  /** Lines that are still there, in another order. */
  moved: Set<Line>;
  gone: Line[];
}

export function diffLines(before: Line[], after: Line[]): Diff {
  const sources = pairUp(before, after);
  const kept = new Set(sources);
  const inOrder = longestRise(sources.filter((source) => source !== undefined));
  return {
    added: new Set(after.filter((_, index) => sources[index] === undefined)),
    moved: new Set(after.filter((_, index) => sources[index] !== undefined && !inOrder.has(sources[index]))),
    gone: before.filter((_, index) => !kept.has(index)),
  };
}

/**
 * For each line, its index in the earlier snapshot. Text is paired by its element first, so that a repeated text does
 * not seem to move. A control on a new element is new, because it has a new ref.
 */
function pairUp(before: Line[], after: Line[]): (number | undefined)[] {
  const byElement = new Map<Element, number[]>();
  before.forEach(({ element }, index) => append(byElement, element, index));
  const sources = after.map((line) => {
    const indexes = byElement.get(line.element) ?? [];
    const at = indexes.findIndex((index) => before[index]!.text === line.text && before[index]!.state === line.state);
    return at < 0 ? undefined : indexes.splice(at, 1)[0];
  });
  const taken = new Set(sources);
  const byText = new Map<string, number[]>();
  before.forEach((line, index) => taken.has(index) || hasRefs(line) || append(byText, line.text, index));
  return after.map((line, index) => sources[index] ?? (hasRefs(line) ? undefined : byText.get(line.text)?.shift()));
}

const hasRefs = ({ state, pieces }: Line): boolean => state !== undefined || pieces!.some((piece) => piece.isClickable);

function append<Key>(lists: Map<Key, number[]>, key: Key, index: number): void {
  if (!lists.get(key)?.push(index)) lists.set(key, [index]);
}

/** The longest rising subsequence, by patience sorting. */
function longestRise(numbers: number[]): Set<number> {
  const tops: number[] = [];
  const previous = new Map<number, number | undefined>();
  for (const number of numbers) {
    let [low, high] = [0, tops.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (tops[middle]! < number) low = middle + 1;
      else high = middle;
    }
    previous.set(number, tops[low - 1]);
    tops[low] = number;
  }
  const rise = new Set<number>();
  for (let number = tops.at(-1); number !== undefined; number = previous.get(number)) rise.add(number);
  return rise;
}
