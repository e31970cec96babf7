import { SugarHigh, tokenize, type ParseOptions } from 'sugar-high/core';
import { patch } from './patch.ts';
import { shape, type Child } from './shape.ts';

/** Longer code stays plain, since colouring it would hold up the page. */
const MAX_CHARACTERS = 20_000;
const COLOURED = /^(keyword|string|class|property|entity|comment)$/;

async function grammarOf(language: string): Promise<ParseOptions | undefined> {
  // The usual languages on the web have a grammar a third the size of the whole set.
  if (/^([jt]sx?|(java|type)script)$/.test(language))
    return (await import('sugar-high/lang/javascript')) as ParseOptions;
  const { lang, languages } = await import('sugar-high/lang');
  return languages.find(({ id }) => id === lang(language))?.config;
}

/** Colours a finished `code` element, whose children are its groups of lines. */
export async function highlight(code: Element): Promise<void> {
  const text = code.textContent;
  const grammar = text.length <= MAX_CHARACTERS && (await grammarOf(code.getAttribute('data-language')!.toLowerCase()));
  if (!grammar) return;
  const tokens = tokenize(text, grammar);
  if (tokens.map(([, value]) => value).join('') !== text) return;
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
