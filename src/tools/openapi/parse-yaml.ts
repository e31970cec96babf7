import { Composer, CST, Lexer, Parser } from 'yaml';
import { breather } from '../../common/breather.ts';

/** `paths`, a path and its methods; or `components`, a kind and its members. What lies deeper is small. */
const SPLIT_DEPTH = 3;

/** Parses YAML without a long task, by giving the library's last stage one small part of the document at a time. */
export async function parseYaml(slices: Uint8Array[]): Promise<unknown> {
  const breathe = breather();
  const decoder = new TextDecoder();
  let text = '';
  for (const slice of slices) {
    text += decoder.decode(slice, { stream: true });
    await breathe();
  }
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let hasAlias = false;
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    hasAlias ||= /^\*[\w-]+$/.test(lexeme);
    if (++count % 500 === 0) await breathe();
  }
  tokens.push(...parser.end());

  async function toValue(token: CST.Token | undefined, depth: number): Promise<unknown> {
    // An alias can point anywhere in the document, which then has to be composed whole.
    if (token?.type !== 'block-map' || depth === SPLIT_DEPTH || hasAlias) return compose(token);
    const entries: [string, unknown][] = [];
    for (const { key, value } of token.items) {
      if (key) entries.push([CST.resolveAsScalar(key)?.value ?? '', await toValue(value, depth + 1)]);
      await breathe();
    }
    return Object.fromEntries(entries);
  }

  const fault = tokens.find((token) => token.type === 'error');
  if (fault) throw new SyntaxError(fault.message);
  return toValue(tokens.find((token) => token.type === 'document')?.value, 0);
}

function compose(value: CST.Token | undefined): unknown {
  const [document] = new Composer({ merge: true }).compose([{ type: 'document', offset: 0, start: [], value }]);
  if (document!.errors[0]) throw document!.errors[0];
  return document!.toJS({ maxAliasCount: 10_000 });
}
