import { css } from 'lit';
import { SugarHigh, tokenize, type ParseOptions } from 'sugar-high/core';
import * as json from 'sugar-high/lang/json';
import { patch } from './patch.ts';
import { shape, type Child } from './shape.ts';

/** Longer code stays plain, since colouring it would hold up the page. */
const MAX_CHARACTERS = 20_000;
const COLOURED = /^(keyword|string|class|property|entity|comment)$/;

const { styleSheet } = css`
  .markdown {
    .keyword {
      color: light-dark(#a31545, #ff9bb3);
    }
    .string {
      color: light-dark(#0b6134, #8fdba5);
    }
    .class {
      color: light-dark(#7a4100, #ffc37d);
    }
    :is(.property, .entity) {
      color: light-dark(#0b4fb0, #9cc7ff);
    }
    .comment {
      color: var(--_muted);
    }
  }
`;

const SCRIPT_KEYWORDS =
  'as async await break case catch class const continue default delete do else enum export extends false finally for ' +
  'from function if implements import in instanceof interface let new of private public readonly return static super ' +
  'switch this throw true try type typeof undefined var void while yield';

/** The usual languages on the web need only the general lexer, which is a sixth the size of the set of grammars. */
async function grammarOf(language: string): Promise<ParseOptions | undefined> {
  if (language === 'json') return json;
  if (/^([jt]s|(java|type)script)$/.test(language)) {
    return { ...json, quotedKeys: false, templateStrings: true, keywords: new Set(SCRIPT_KEYWORDS.split(' ')) };
  }
  const { lang, languages } = await import('sugar-high/lang');
  return languages.find(({ id }) => id === lang(language))?.config;
}

/** Colours a finished `code` element, whose children are its groups of lines. */
export async function colourCode(code: Element): Promise<void> {
  const text = code.textContent;
  const grammar = text.length <= MAX_CHARACTERS && (await grammarOf(code.getAttribute('data-language')!.toLowerCase()));
  if (!grammar) return;
  const tokens = tokenize(text, grammar);
  if (tokens.map(([, value]) => value).join('') !== text) return;
  const { adoptedStyleSheets: sheets } = code.getRootNode() as Partial<ShadowRoot>;
  if (sheets && !sheets.includes(styleSheet!)) sheets.push(styleSheet!);
  tokens.reverse();
  for (const parent of code.children) {
    const children: Child[] = [''];
    for (let left = parent.textContent.length; left > 0;) {
      const [type, value] = tokens.pop()!;
      if (value.length > left) tokens.push([type, value.slice(left)]);
      const part = value.slice(0, left);
      const name = SugarHigh.TokenTypes[type]!;
      if (COLOURED.test(name)) children.push(shape('span', [part], { class: name }), '');
      else children.push((children.pop() as string) + part);
      left -= part.length;
    }
    patch(children.filter(Boolean), [{ parent, after: null }]);
  }
}
