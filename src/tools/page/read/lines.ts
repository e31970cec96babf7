import { estimateTokens } from '../dom/page-text.ts';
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
}

interface Place {
  layer?: Element;
  preformatted?: boolean;
}

/** Longer text is split at a space, so that any line fits in a part. */
const PIECE = /\S.{0,1199}(?=\s|$)|\S.{0,1199}/gu;

/** An element gets its ref only when the model is shown it, which keeps refs short. */
export function formatLine({ element, text, state, isHeading }: Line, withRef = state !== undefined): string {
  return `${isHeading ? '# ' : ''}${text}${withRef ? ` [${refOf(element)}]` : ''}${state ? ` ${state}` : ''}`;
}

/** Gathers the pieces that a walk finds into lines. */
export class Lines {
  heading = false;
  readonly #lines: Line[] = [];
  #open?: Line;

  addText(text: string, element: Element, { layer, preformatted }: Place): void {
    (preformatted ? text.split('\n') : [text]).forEach((piece, index) => {
      if (index) this.end();
      if (this.#open) this.#open.text += piece;
      else if (piece.trim()) this.#open = { element, text: piece, layer, isHeading: this.heading };
    });
  }

  addControl(element: Element, role: string, name: string, state: string, { layer }: Place): void {
    this.end();
    const previous = this.#lines.at(-1);
    if (previous?.text === name && isCaption(previous)) this.#lines.pop();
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
    if (/^[\s.,;:|·•/()]*$/.test(text)) return;
    if (isCaption(line) && this.#lines.at(-1)?.state !== undefined && this.#lines.at(-1)?.text.endsWith(` ${text}`))
      return;
    for (const piece of text.length > 1200 ? text.match(PIECE)! : [text]) this.#lines.push({ ...line, text: piece });
  }

  finish(): Line[] {
    this.end();
    return this.#lines;
  }
}

/** A label's own line. It is dropped when the field beside it already has that text as its name. */
const isCaption = ({ element, state }: Line): boolean => state === undefined && element.localName === 'label';

export function paginate(lines: Line[], budget: number): Line[][] {
  const parts: Line[][] = [[]];
  let used = 0;
  for (const line of lines) {
    const cost = estimateTokens(line.text) + (line.state === undefined ? 0 : 3 + estimateTokens(line.state));
    if (used && used + cost > budget) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)!.push(line);
    used += cost;
  }
  return parts;
}
