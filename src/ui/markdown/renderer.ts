import type { Target } from './links-and-images.ts';
import { parseBlocks, type Parsed, type ParseOptions } from './blocks.ts';
import { breakPiece, finalCut, lastCut, pieceAt, reopen, type Cut } from './cuts.ts';
import { syntax } from './tokens.ts';
import { loadSyntaxFor } from './optional-syntax.ts';
import { patch, type Place } from './patch.ts';
import { inSections } from './sections.ts';
import { closeMarks, holdBack } from './unfinished.ts';

type Settings = Omit<ParseOptions, 'definitions'>;

/** A finished piece that may refer to a link which is defined further on. */
interface Referrer {
  source: string;
  resumed: number;
  leaves: Element[];
}

/** A piece this short usually has a cut in it, and is parsed within a frame even before the parser has warmed up. */
const SHORT_PIECE = 1500;

/**
 * Renders one growing text. It parses only from the last cut, a bounded piece at a time, after a few lines that reopen
 * the blocks which were open there. Whole texts take the same path as streamed ones.
 */
export class Renderer {
  readonly #settings: Settings;
  readonly #onCodeFinished: (code: Element) => void;
  readonly #definitions = new Map<string, Target>();
  readonly #referrers: Referrer[] = [];
  #sawDefinition = false;
  #offset = 0;
  /** How much of the current section lies before the offset. */
  #sectionLength = 0;
  #opening = '\n';
  #places: Place[];

  constructor(container: Element, settings: Settings, onCodeFinished: (code: Element) => void) {
    this.#settings = settings;
    this.#onCodeFinished = onCodeFinished;
    this.#places = [{ parent: container, after: null }];
    container.replaceChildren();
  }

  /** Brings the DOM up to `text` in short steps. A step that yields a promise needs it settled before the next. */
  *render(text: string, streaming: boolean): Generator<Promise<unknown> | undefined, void> {
    for (;;) {
      const piece = pieceAt(text, this.#offset);
      const loading = loadSyntaxFor(piece);
      if (loading) yield loading;
      if (piece.length > SHORT_PIECE && this.#advance(piece.slice(0, SHORT_PIECE))) yield;
      else if (this.#offset + piece.length === text.length) {
        if (streaming) return this.#preview(piece);
        this.#finish(piece);
        break;
      } else {
        if (!this.#advance(piece)) this.#finish(breakPiece(piece));
        yield;
      }
    }
    while (this.#sawDefinition && this.#referrers.length) {
      yield;
      const { source, resumed, leaves } = this.#referrers.pop()!;
      const parsed = this.#parse(source, resumed);
      leaves.forEach((parent, index) => {
        if (parent.localName !== 'code') patch(parsed.leaves[index]![0].children, [{ parent, after: null }]);
      });
    }
  }

  #parse(source: string, resumed = this.#opening.length): Parsed {
    const parsed = parseBlocks(source, resumed, { ...this.#settings, definitions: this.#definitions });
    return { ...parsed, blocks: inSections(parsed.blocks, resumed - this.#sectionLength) };
  }

  /** Renders `piece` and moves on to its last cut, if it has one. */
  #advance(piece: string): boolean {
    const source = this.#opening + piece;
    const parsed = this.#parse(source);
    const cut = lastCut(parsed.blocks, source, this.#opening.length);
    if (cut) this.#apply(parsed, source, cut);
    return !!cut;
  }

  /** Renders the end of a text that is still growing. */
  #preview(piece: string): void {
    const source = holdBack(this.#opening + piece, this.#opening.length);
    const parsed = this.#parse(source);
    const [last, end = 0] = parsed.leaves.at(-1) ?? [];
    const growing = last?.tag === 'td' ? parsed.leaves.findLast(([cell]) => cell.children.length)?.[0] : last;
    if (growing && growing.tag !== 'code' && !source.includes('\n', end + (growing.tag === 'p' ? 1 : 0))) {
      growing.children = closeMarks(growing.children);
    }
    this.#apply(parsed, source, lastCut(parsed.blocks, source, this.#opening.length));
  }

  #finish(piece: string): void {
    const source = this.#opening + piece;
    const parsed = this.#parse(source);
    this.#apply(parsed, source, finalCut(parsed.blocks, source));
  }

  #apply({ blocks, leaves, definitions }: Parsed, source: string, cut: Cut | undefined): void {
    patch(blocks, this.#places);
    syntax.setDirections?.(blocks);
    if (!cut) return;
    const { offset, open, next } = cut;
    const resumed = this.#opening.length;
    const finished = leaves.filter(([, end]) => end <= offset).map(([leaf]) => leaf.element!);
    for (const leaf of finished) if (leaf.localName === 'code') this.#onCodeFinished(leaf);
    if (/\](?!\()/.test(source)) this.#referrers.push({ source: source.slice(0, offset), resumed, leaves: finished });
    this.#sawDefinition ||= definitions.length > 0;
    for (const [label, target, end] of definitions) if (end <= offset) this.#definitions.set(label, target);

    const parents = [this.#places[0]!.parent, ...open.map((block) => block.element!)];
    this.#places = parents.map((parent, depth) => {
      const unfinished = parents[depth + 1] ?? next?.element;
      return { parent, after: unfinished ? unfinished.previousSibling : parent.lastChild };
    });
    this.#sectionLength = offset - (open[0]?.line ?? offset);
    this.#offset += offset - resumed;
    this.#opening = reopen(cut, source);
  }
}
