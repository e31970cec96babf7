import { estimateTokens } from '../dom/page-text.ts';
import { referencedBy } from '../dom/rendered-tree.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { refOf } from './refs.ts';

/** One line of a snapshot: a control, or a run of text. */
export interface Line {
  /** The control, or the element in which the text starts. */
  element: Element;
  /** For a control, its role and name. */
  text: string;
  /** A control's value and states, which may be empty. Text has none. */
  state?: string;
  isHeading?: boolean;
  /** The dialog, menu or notice that the line is in. */
  layer?: Element;
  /** The text of a line, by the element that it is in. */
  pieces?: Piece[];
}

export interface Piece {
  element: Element;
  /** As the page has it, so not fit to be told. */
  text: string;
  isClickable?: boolean;
}

interface Place {
  layer?: Element;
  preformatted?: boolean;
  /** Inside a clickable area whose parts each need a ref. */
  isPart?: boolean;
}

const PUNCTUATION = /^[\s.,;:|·•/()]*$/;
/** Longer text is split at a space, so that any line fits in a part. */
const STRETCH = /\S.{0,1199}(?=\s|$)|\S.{0,1199}/gu;

/** An element gets its ref only when the model is shown it, which keeps refs short. */
export function formatLine(line: Line, wantsRef = (piece: Piece): unknown => piece.isClickable): string {
  const { element, text, state, isHeading } = line;
  const body = state === undefined ? withRefs(line, wantsRef) : `${text} [${refOf(element)}] ${state}`.trimEnd();
  return isHeading ? `# ${body}` : body;
}

/** Each piece gets a ref of its own, because the words of one line may be several controls. */
function withRefs(line: Line, wantsRef: (piece: Piece) => unknown): string {
  if (!line.pieces?.some(wantsRef)) return line.text;
  let [written, from] = ['', 0];
  for (const { piece, end } of locatePieces(line).filter(({ piece }) => wantsRef(piece))) {
    written += `${line.text.slice(from, end)} [${refOf(piece.element)}]`;
    from = end;
  }
  return written + line.text.slice(from);
}

/** The pieces whose words stand in the line, which leaves out those of a secret, with where each ends. */
export function locatePieces({ text, pieces = [] }: Line): { piece: Piece; words: string; end: number }[] {
  let end = 0;
  return pieces.flatMap((piece) => {
    // A long text is split over lines, each of which is then all one piece.
    const words = pieces.length === 1 ? text : sanitize(piece.text);
    const start = words ? text.indexOf(words, end) : -1;
    return start < 0 ? [] : { piece, words, end: (end = start + words.length) };
  });
}

/** A control's name, without its role. */
export const nameIn = ({ text }: Line): string => text.replace(/^\S+ ?/, '');

/** Gathers the pieces that a walk finds into lines. */
export class Lines {
  heading = false;
  readonly #lines: Line[] = [];
  #open?: Line;

  addText(text: string, element: Element, { layer, preformatted, isPart }: Place): void {
    (preformatted ? text.split('\n') : [text]).forEach((words, index) => {
      if (index) this.end();
      if (!words.trim()) return this.space();
      this.#open ??= { element, text: '', layer, isHeading: this.heading, pieces: [] };
      this.#open.text += words;
      const last = this.#open.pieces!.at(-1);
      if (last?.element === element) last.text += words;
      else this.#open.pieces!.push({ element, text: words, isClickable: isPart && !PUNCTUATION.test(words) });
    });
  }

  /** Takes back, among the latest lines that are near, those that the next line will repeat. */
  dropRepeated(isRepeated: (line: Line) => boolean, isNear: (line: Line) => boolean): void {
    this.end();
    const from = this.#lines.findLastIndex((line) => !isNear(line)) + 1;
    this.#lines.push(...this.#lines.splice(from).filter((line) => !isRepeated(line)));
  }

  addControl(element: Element, role: string, name: string, state: string, { layer }: Place): void {
    this.end();
    const previous = this.#lines.at(-1);
    if (previous?.text === name && (isCaption(previous) || isNameOf(element, previous))) this.#lines.pop();
    this.#lines.push({ element, text: `${role} ${name}`.trim(), state, layer, isHeading: this.heading });
    this.heading = false;
  }

  space(): void {
    if (this.#open) this.#open.text += ' ';
  }

  endCell(): void {
    if (this.#open) this.#open.text += '|';
  }

  end(): void {
    const line = this.#open;
    if (!line) return;
    this.#open = undefined;
    const text = sanitize(line.text)
      .replace(/ ?\| ?/g, '|')
      .replace(/\|$/, '');
    // Punctuation left between two links says nothing.
    if (PUNCTUATION.test(text)) return;
    if (isCaption(line) && this.#lines.at(-1)?.state !== undefined && this.#lines.at(-1)?.text.endsWith(` ${text}`))
      return;
    for (const stretch of text.length > 1200 ? text.match(STRETCH)! : [text])
      this.#lines.push({ ...line, text: stretch });
  }

  finish(): Line[] {
    this.end();
    return this.#lines;
  }
}

/** A label's own line. It is dropped when the field beside it already has that text as its name. */
const isCaption = ({ element, state }: Line): boolean => state === undefined && element.localName === 'label';

/** Plain words that a field takes its name from. */
const isNameOf = (field: Element, { element, state, isHeading, pieces }: Line): boolean =>
  state === undefined &&
  !isHeading &&
  !pieces?.some(({ isClickable }) => isClickable) &&
  referencedBy(field, 'aria-labelledby').some((label) => label.contains(element));

export function paginate(lines: Line[], budget: number): Line[][] {
  const parts: Line[][] = [[]];
  let used = 0;
  for (const line of lines) {
    const refs = line.pieces?.filter((piece) => piece.isClickable).length ?? 1;
    const cost = estimateTokens(line.text) + 3 * refs + (line.state === undefined ? 0 : estimateTokens(line.state));
    if (used && used + cost > budget) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)!.push(line);
    used += cost;
  }
  return parts;
}
