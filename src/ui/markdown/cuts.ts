import { isShape, type Child, type Shape } from './shape.ts';
import type { Token } from './tokens.ts';

/** A point in the source before which nothing can change any more, whatever follows. */
export interface Cut {
  offset: number;
  /** The blocks that are open there, outermost first. */
  open: Shape[];
  /** The block that starts there. Without one, the cut is after everything. */
  next?: Shape;
}

/** The parser's time grows with the square of the marks in a block, so it is given no more than this at once. */
const MAX_CHARACTERS = 10_000;
const MAX_MARKS = 800;
/** A bare address counts as this many marks, since the parser may read to the end of the piece for each. */
const ADDRESS_MARKS = 10;
const MARK = /(www\.|:\/\/)|[*_~`[\]<>|\\&!"'(),.:;?@\n]|[-+][ \t]/gi;

/** The longest piece of `text` from `start` that the parser may be given. It depends on nothing that follows it. */
export function pieceAt(text: string, start: number): string {
  const piece = text.slice(start, start + MAX_CHARACTERS);
  let marks = 0;
  for (const found of piece.matchAll(MARK)) {
    marks += found[1] ? ADDRESS_MARKS : 1;
    if (marks > MAX_MARKS) return piece.slice(0, found.index);
  }
  return piece;
}

const LIST_MARKER = /^(\d{1,9}[.)]|[-+*])(\s|$)/;
const LONE_TASK_BOX = /^[\s>]*\[[\sx]\]/i;
const MAYBE_DEFINITION = /^\[(\\.|[^\]\\])*(\\?$|\]:)/s;

/** Whether a block may read differently without the line before it, or vanish with the line after it. */
export function dependsOnOtherLines({ type, line, lazy, start, end }: Token, source: string, depth: number): boolean {
  if (type === 'codeIndented' || (type === 'table' && lazy && depth)) return true;
  if (!/^(content|setext|table)/.test(type)) return false;
  const text = source.slice(start, end);
  return LIST_MARKER.test(text) || MAYBE_DEFINITION.test(text) || LONE_TASK_BOX.test(source.slice(line, end));
}

/** The start of the last block, at any depth, that is past `resumed` and certain to start where it does. */
export function lastCut(blocks: Shape[], source: string, resumed: number): Cut | undefined {
  const complete = Math.max(source.lastIndexOf('\n'), source.lastIndexOf('\r', source.length - 2));
  const isDecided = (child: Child): child is Shape => isShape(child) && child.decided! <= complete;
  const open: Shape[] = [];
  let cut: Cut | undefined;
  for (let next = blocks.findLast(isDecided); next; next = next.children.findLast(isDecided)) {
    const offset = next.line!;
    if (!next.dependent && offset > Math.max(resumed, open.at(-1)?.line ?? 0)) cut = { offset, open: [...open], next };
    // A marker may take only part of a tab's width, which an opener cannot reproduce.
    if (next.opener?.endsWith('\t#\n')) break;
    open.push(next);
  }
  return cut;
}

/** Where to break a piece that is a single block: after a line, else after a word, else between two characters. */
export function breakPiece(piece: string): string {
  const end = piece.lastIndexOf('\n') + 1 || piece.lastIndexOf(' ') + 1;
  return end ? piece.slice(0, end) : piece.replace(/[\ud800-\udbff]$/, '');
}

/** A cut after all of `blocks`. A code block that is open there carries on; any other block ends. */
export function finalCut(blocks: Shape[], source: string): Cut {
  const open: Shape[] = [];
  for (let last: Child | undefined = blocks.at(-1); isShape(last); last = last.children.at(-1)) {
    open.push(last);
    if (last.indent !== undefined) return { offset: source.length, open };
  }
  return { offset: source.length, open: [] };
}

/** Source that puts the parser in the state it had at `cut`. It is never empty, so no U+FEFF is taken for a BOM. */
export function reopen({ open, next }: Cut, source: string): string {
  // Of the blocks that start on one line, the innermost opens them all.
  const openers = new Map(open.filter(({ opener }) => opener).map(({ line, opener }) => [line, opener]));
  const indent = next || source.endsWith('\n') ? '' : (open.at(-1)?.indent ?? '');
  return `\n${[...openers.values()].join('')}${indent}`;
}
