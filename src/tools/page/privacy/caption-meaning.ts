import { fold } from '../dom/page-text.ts';
import {
  AMBIGUOUS,
  CARD,
  CARD_CODE,
  CODE,
  DIGITS,
  EXPIRY,
  LOOK_ALIKES,
  ORDINARY,
  ORDINARY_CODE,
  REFERENCE,
  SECRET,
} from './caption-words.ts';

export type Meaning = 'card code' | 'secret' | 'expiry' | 'card' | 'reference' | 'ordinary' | 'code';

const MAX_CACHED = 2000;
const WORD_EDGE = /[^\p{L}\p{M}\d]+|(?<=\p{sc=Latn})(?=\P{sc=Latn})|(?<=\P{sc=Latn})(?=\p{sc=Latn})/gu;

const simplify = (text: string): string =>
  fold(text)
    .replace(/[\u064b-\u0652\u0640]/g, '')
    .replaceAll('ı', 'i');

function compile(words: string, flags?: string): RegExp {
  const alternatives = simplify(words.trim().replace(/\n\s*/g, '|'));
  return new RegExp(alternatives.replaceAll(' ', ' ?').replaceAll('_', ' '), flags);
}

const lookAlikes = compile(LOOK_ALIKES, 'g');

/** Where a caption has several meanings, the first one here wins. */
const PATTERNS: [Meaning, RegExp][] = [
  ['card code', compile(CARD_CODE)],
  ['secret', compile(SECRET)],
  ['code', compile(AMBIGUOUS)],
  ['expiry', compile(EXPIRY)],
  ['card', compile(CARD)],
  ['reference', compile(REFERENCE)],
  ['ordinary', compile(ORDINARY_CODE)],
  ['code', compile(CODE)],
  ['ordinary', compile(ORDINARY)],
  ['code', compile(DIGITS)],
];

const cache = new Map<string, Meaning | undefined>();

export const namesSecret = (meaning?: Meaning): boolean => meaning === 'secret' || meaning === 'card code';
export const namesOrdinary = (meaning?: Meaning): boolean => meaning === 'ordinary' || meaning === 'reference';

/** What a label, a caption or a name in the markup says that its value is. */
export function meaningOf(caption: string): Meaning | undefined {
  if (cache.size > MAX_CACHED) cache.clear();
  if (!cache.has(caption)) {
    const words = ` ${simplify(caption.replace(/(?<=[a-z])(?=[A-Z])/g, ' '))} `
      .replace(WORD_EDGE, ' ')
      .replace(/ +/g, ' ');
    const rest = words.replace(lookAlikes, ' ');
    const [meaning] = PATTERNS.find(([, pattern]) => pattern.test(rest)) ?? [];
    cache.set(caption, meaning ?? (rest === words ? undefined : 'ordinary'));
  }
  return cache.get(caption);
}

/** What the last few words before a value in running text say that it is. */
export function meaningOfLead(before: string): Meaning | undefined {
  const clause = before
    .slice(-60)
    .split(/[|,;!?，。、]|\. (?=\p{Lu})|\d{3}/u)
    .at(-1)!;
  // Scripts without spaces are counted in characters.
  const words = clause.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]{1,3}|[\p{L}\p{M}]+/gu) ?? [];
  return meaningOf(words.length > 4 ? clause.slice(clause.lastIndexOf(words.at(-4)!)) : clause);
}
