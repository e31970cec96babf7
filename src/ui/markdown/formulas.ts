import temml from 'temml';
import { shape, type Shape } from './shape.ts';
import type { Token } from './tokens.ts';

interface Formula {
  start: number;
  end: number;
  /** Absent for a formula that has not been closed yet. */
  shape?: Shape;
}

/** Up to 2,000 characters of one paragraph. */
const BODY = String.raw`(?:(?!\n[\s>]*\n|\x60)[^]){1,2000}?`;
const FORMULA = new RegExp(
  [
    String.raw`\\\((?<inline>${BODY})\\\)`,
    String.raw`\\\[(?<bracketed>${BODY})\\\]`,
    String.raw`(?<!\$)\$\$(?![$),.])(?<display>${BODY})\$\$(?!\$)`,
    // As in Pandoc: no space inside either sign, and no digit after the second, so that prices stay prices.
    String.raw`(?<![\w$])\$(?![\s$])(?<dollars>[^$\n\x60]{1,200})(?<![\s\\])\$(?![\w$])`,
    // Its lines could otherwise be taken for lists and headings, and finished as those, before its end arrives.
    String.raw`(?<=\n[ >]*)(?<open>(?:\$\$|\\\[) *\n${BODY})$`,
    // An escaped backslash or dollar sign starts nothing.
    String.raw`\\[\\$]`,
  ].join('|'),
  'g',
);
const MAY_HOLD_FORMULA = /\\[([]|\$/;
/** `\[1\]` is how Markdown writes plain brackets, so brackets and single dollars need a sign of mathematics inside. */
const LOOKS_LIKE_TEX = /\\[a-z]{2}|[\^_=]|^\s[^]*\s$/i;
const VERBATIM = /^(codeFenced|codeIndented|codeText|autolink|literalAutolink|resource|definition)$/;
const FILLER = '\ue000';

/**
 * Parses Markdown that may hold TeX. Each formula outside code is replaced by filler of the same length, which hides
 * its marks from the parser and moves no offset, and the filler is then made a token of its own.
 */
export function withFormulas(source: string, parse: (text: string) => Token[]): Token[] {
  const tokens = parse(source);
  const formulas = MAY_HOLD_FORMULA.test(source) ? findFormulas(source, tokens) : [];
  if (!formulas.length) return tokens;
  const masked = formulas.reduce((text, { start, end }) => overwrite(text, start, end, FILLER), source);
  return parse(masked).flatMap((token) => unmask(token, source, formulas));
}

function findFormulas(source: string, tokens: Token[]): Formula[] {
  const blankOut = (text: string, token: Token): string =>
    VERBATIM.test(token.type) ? overwrite(text, token.start, token.end, '`') : token.children.reduce(blankOut, text);
  return [...tokens.reduce(blankOut, source).matchAll(FORMULA)].flatMap(({ 0: written, index: start, groups }) => {
    const { inline, bracketed, display, dollars, open } = groups!;
    const end = start + written.trimEnd().length;
    if (open) return { start, end };
    const tex = inline ?? bracketed ?? display ?? dollars;
    const isDoubtful = (bracketed ?? dollars) && !LOOKS_LIKE_TEX.test(tex!) && !/^[a-z]$/i.test(dollars ?? '');
    if (!tex || isDoubtful || /^[\s$,.]*$/.test(tex)) return [];
    return { start, end, shape: typeset(tex.replace(/\n[ >]*/g, '\n'), !!(bracketed ?? display), written) };
  });
}

function overwrite(text: string, start: number, end: number, character: string): string {
  return text.slice(0, start) + character.repeat(end - start) + text.slice(end);
}

function unmask(token: Token, source: string, formulas: Formula[]): Token[] {
  const inside = formulas.filter(({ start, end }) => token.start <= start && end <= token.end);
  if (!inside.length) return [token];
  if (token.type !== 'data') {
    return [{ ...token, children: token.children.flatMap((child) => unmask(child, source, inside)) }];
  }
  const text = (start: number, end: number): Token => ({ ...token, start, end, text: () => source.slice(start, end) });
  const parts = inside.flatMap(({ start, end, shape: shown }, index) => [
    text(inside[index - 1]?.end ?? token.start, start),
    { ...text(start, end), ...(shown && { type: 'formula', shape: shown }) },
  ]);
  return [...parts, text(inside.at(-1)!.end, token.end)];
}

function typeset(tex: string, displayMode: boolean, written: string): Shape {
  const attributes = { class: displayMode ? 'display-formula' : undefined, dir: 'ltr', 'data-tex': tex };
  return {
    ...shape('span', [written], attributes),
    fill(element) {
      try {
        // Temml builds MathML nodes, and without `trust` makes no link, image or attribute of the model's choosing.
        temml.render(tex, element, { displayMode, throwOnError: true, trust: false, maxSize: [20, 300] });
      } catch {
        element.textContent = written;
      }
    },
  };
}
