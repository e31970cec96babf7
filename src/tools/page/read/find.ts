import { asData, fold } from '../dom/page-text.ts';
import { is } from '../dom/rendered-tree.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { isSecret } from '../privacy/secret-fields.ts';
import { optionsOf } from './control-state.ts';
import { formatLine, locatePieces, paginate, type Line, type Piece } from './lines.ts';
import { scan } from './scan.ts';

const MAX_MATCHES = 15;
const RESULT_TOKENS = 1200;
const LINES_AFTER = 3;
/** How far back a line's heading or row is looked for. */
const LINES_BEFORE = 8;
const FILLER = /^(the|a|an|of|for|to|in|on|and|with)$/;
const ROLE_SYNONYMS: [RegExp, string][] = [
  [/^(textbox|searchbox|combobox|spinbutton|password|date|time)/, 'textbox input field box'],
  [/^(select|combobox)/, 'select combobox dropdown menu field'],
];

export async function findOnPage(query: string): Promise<string> {
  const { lines, modal } = await scan('page');
  const matches = rank(lines, query);
  if (!matches.length) {
    return `No match${modal ? ' in the open dialog' : ''}. Try other words, or call page_read. A scrollable list may load more when scrolled.`;
  }
  const best = new Set(matches.slice(0, MAX_MATCHES).map((index) => lines[index]));
  const shown = new Set(matches.slice(0, MAX_MATCHES).flatMap((index) => withNeighbours(lines, index)));
  const [fitting = []] = paginate([...shown], RESULT_TOKENS);
  // Matching text gets a ref too, so that it can be pointed at or clicked.
  const words = wordsOf(query);
  const isMatch = ({ text, isClickable }: Piece): unknown =>
    isClickable || words.some((word) => fold(sanitize(text)).includes(word));
  const formatMatch = (line: Line): string =>
    formatLine(line, locatePieces(line).some(({ piece }) => isMatch(piece)) ? isMatch : () => true) + linkTarget(line);
  const found = fitting.map((line) => (best.has(line) ? formatMatch(line) : formatLine(line)));
  const left = matches.length - fitting.filter((line) => best.has(line)).length;
  return asData(found) + (left ? `\n${left} more matches. Use more exact words to see them.` : '');
}

function wordsOf(query: string): string[] {
  const all = fold(query)
    .split(/[\s"',]+/)
    .filter(Boolean);
  const meant = all.filter((word) => !FILLER.test(word));
  return [...new Set(meant.length ? meant : all)].slice(0, 12).map((word) => word.replace(/(?<=\w{3})s$/, ''));
}

/** Indexes of the lines that match best: most words, rare ones counting more, then the whole phrase. */
function rank(lines: Line[], query: string): number[] {
  const phrase = fold(query);
  const words = wordsOf(query);
  const texts = lines.map(searchableText);
  const weights = words.map((word) => 1 + 1 / Math.sqrt(1 + texts.filter((text) => text.includes(word)).length));
  const scores = texts.map((text) =>
    words.reduce((sum, word, index) => sum + (text.includes(word) ? weights[index]! : 0), 0),
  );
  const top = scores.reduce((a, b) => Math.max(a, b), 0);
  const closeness = (index: number): number =>
    scores[index]! + +texts[index]!.includes(phrase) + 1 / (1 + lines[index]!.text.length / 200) / 100;
  const hasAll = top > weights.reduce((a, b) => a + b, 0) - 0.01;
  return [...scores.keys()]
    .filter((index) => scores[index]! > top * (hasAll ? 0.99 : 0.6))
    .sort((a, b) => Math.round(closeness(b) * 300) - Math.round(closeness(a) * 300));
}

function searchableText({ element, text, state, isHeading }: Line): string {
  if (state === undefined) return fold(isHeading ? `${text} heading` : text);
  const synonyms = ROLE_SYNONYMS.filter(([role]) => role.test(text)).map(([, words]) => words);
  const options =
    is(element, 'select') && !isSecret(element) ? optionsOf(element).map(({ label }) => sanitize(label)) : [];
  return fold([text, state, ...synonyms, ...options].join(' '));
}

/** A match alone is seldom enough: a name needs its price and its button, and "Remove" needs to say what it removes. */
function withNeighbours(lines: Line[], index: number): Line[] {
  const line = lines[index]!;
  const row = line.element.closest('tr,[role=row],li,article');
  const near = lines.slice(Math.max(index - LINES_BEFORE, 0), index + LINES_BEFORE);
  const inRow = row ? near.filter(({ element }) => row.contains(element)) : [];
  if (inRow.length > 1) return inRow;
  if (line.state === undefined || line.isHeading) {
    const after = lines.slice(index + 1, index + 1 + LINES_AFTER);
    const end = after.findIndex(({ isHeading }) => isHeading);
    return [line, ...(end < 0 ? after : after.slice(0, end))];
  }
  if (!lines.some((other) => other !== line && other.text === line.text)) return [line];
  const before = near.slice(0, near.indexOf(line));
  const caption = before.findLast(({ isHeading }) => isHeading) ?? before.findLast(({ state }) => state === undefined);
  return caption ? [caption, line] : [line];
}

function linkTarget({ element, state }: Line): string {
  const leads = state !== undefined && is(element, 'a') && element.getAttribute('href') !== '#';
  return leads && /^(https?|mailto|tel):$/.test(element.protocol)
    ? ` to ${describeAddress(new URL(element.href))}`
    : '';
}
