import { parse, postprocess, preprocess } from 'micromark';
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal';
import { gfmTable } from 'micromark-extension-gfm-table';

/** What would have a viewer run HTML or fetch an image. */
const ACTIVE = /<|!\[/g;
const LITERAL_TOKENS = new Set(['codeFenced', 'codeIndented', 'codeText', 'autolink', 'characterEscape']);
const ADDRESS_TOKENS = new Set(['resourceDestinationString', 'definitionDestinationString', 'autolinkProtocol']);
/** A known scheme, or no way to spell one before the path begins. */
const SAFE_ADDRESS = /^(https?:|mailto:|tel:|[^:&\\/?#]*([/?#]|$))/i;
/** The parser's time grows with the square of the marks in a paragraph. */
const MAX_MARKS = 1200;

const WITHOUT_HTML = { disable: { null: ['htmlFlow', 'htmlText'] } };
/** Viewers differ in these, and with them in where a piece of code begins and ends. */
const DIALECTS = [[gfmTable(), gfmAutolinkLiteral()], [gfmTable()], [gfmAutolinkLiteral()], []];

/**
 * The Markdown with its HTML and images turned into text. Gives nothing if some viewer might still run or fetch part of
 * it, if it links to a script, or if it would take too long to tell.
 */
export function defuse(markdown: string): string | undefined {
  if (!/<|!\[|][(:]/.test(markdown)) return markdown;
  const paragraphs = markdown.split(/\n> *\n/);
  if (paragraphs.some((text) => (text.match(/[[\](*_`<]|(?<!\n)>|[-+] /g)?.length ?? 0) > MAX_MARKS)) return;
  const escaped = escapeActive(markdown, DIALECTS[0]!);
  // Escaping can itself change how the text parses, so the result is checked: there must be nothing left to escape.
  return escaped && DIALECTS.every((dialect) => escapeActive(escaped, dialect) === escaped) ? escaped : undefined;
}

function escapeActive(markdown: string, dialect: (typeof DIALECTS)[number]): string | undefined {
  const parser = parse({ extensions: [...dialect, WITHOUT_HTML] });
  const events = postprocess(parser.document().write(preprocess()(markdown, undefined, true)));
  const escape = (text: string): string => text.replace(ACTIVE, (found) => (found === '<' ? '&lt;' : '!\\['));
  let result = '';
  let position = 0;
  for (const [kind, { type, start, end }] of events) {
    if (kind !== 'enter') continue;
    if (ADDRESS_TOKENS.has(type) && !SAFE_ADDRESS.test(markdown.slice(start.offset, end.offset))) return;
    if (!LITERAL_TOKENS.has(type) || start.offset < position) continue;
    result += escape(markdown.slice(position, start.offset)) + markdown.slice(start.offset, end.offset);
    position = end.offset;
  }
  return result + escape(markdown.slice(position));
}
