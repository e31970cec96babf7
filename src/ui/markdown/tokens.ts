import { parse, postprocess, preprocess, type Options } from 'micromark';
import { gfmTable } from 'micromark-extension-gfm-table';
import type { Shape } from './shape.ts';

/** One of micromark's tokens, with the tokens inside it. */
export interface Token {
  type: string;
  start: number;
  end: number;
  /** Where the line that it starts on begins. */
  line: number;
  /** That line leaves out the prefix of a quote or list item that was open before it. */
  lazy: boolean;
  children: Token[];
  text(): string;
  /** For a formula: what shows it. */
  shape?: Shape;
}

type Extension = NonNullable<Options['extensions']>[number];

const DISABLED_CONSTRUCTS = [
  // Raw HTML stays text.
  'htmlFlow',
  'htmlText',
  // Decoded in entities.ts, because micromark's browser build does it with `innerHTML`, which Trusted Types forbids.
  'characterReference',
];

/** What is understood. optional-syntax.ts adds to it. */
export const syntax: {
  extensions: Extension[];
  setDirections?(sections: Shape[]): void;
  withFormulas?(source: string, parse: (text: string) => Token[]): Token[];
} = {
  extensions: [gfmTable(), { disable: { null: DISABLED_CONSTRUCTS } }],
};

/** Parses `source`, in which references to the `defined` labels are links. */
export function tokenize(source: string, defined: Iterable<string>): Token[] {
  const labels = [...defined];
  const parseText = (text: string): Token[] => toTokens(text, labels);
  return syntax.withFormulas?.(source, parseText) ?? parseText(source);
}

function toTokens(source: string, defined: string[]): Token[] {
  const parser = parse({ extensions: syntax.extensions });
  parser.defined = [...defined];
  const levels: Token[][] = [[]];
  for (const [kind, token, context] of postprocess(parser.document().write(preprocess()(source, undefined, true)))) {
    if (kind === 'exit') {
      levels.pop();
      continue;
    }
    const { type, start, end } = token;
    const children: Token[] = [];
    const line = start.offset - start.column + 1;
    const text = (): string => context.sliceSerialize(token);
    levels
      .at(-1)!
      .push({ type, start: start.offset, end: end.offset, line, lazy: !!parser.lazy[start.line], children, text });
    levels.push(children);
  }
  return levels[0]!;
}

/** Steps down from `token` through its first child of each type. */
export function find(token: Token | undefined, ...types: string[]): Token | undefined {
  return types.reduce((parent, type) => parent?.children.find((child) => child.type === type), token);
}

export function findAll(token: Token | undefined, type: string): Token[] {
  return token?.children.filter((child) => child.type === type) ?? [];
}
