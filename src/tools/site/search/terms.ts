// Turns a visitor's sentence into the words that are worth looking for.
import { stem, STOP_WORDS } from '../../../agent/tools/search/vocabulary.ts';

/** Each term downloads a part of the index. */
const MAX_TERMS = 8;

/** The words that questions are made of, in English, German, French, Spanish, Japanese, Korean and Chinese. */
const QUESTION_WORDS = new Set(
  `when where who why way ways get got but not no don doesn isn won too very than then also possible tell know thanks
  someone something anyone happens instead without every other another up out
  wie wo wer wann warum ich mein meine meinen kann können ist sind der das den dem ein eine einen und oder für mit von zu
  ich es gibt comment où quel quelle quels est je mon ma mes puis peut le la les un une des du de et ou pour avec que ce
  cómo como dónde qué cuál puedo mi mis el los las una del para con por en se
  方法 教え 知り やり方 場合 어떻게 무엇 어디 언제 왜 방법 수 있나요 하나요 합니까 싶어요 싶습니다 알려 주세요 알려주세요 하려면 제 내
  怎么 如何 什么 怎样 可以 请问 我 的 吗 是 在 了`.split(/\s+/),
);
/** Hiragana alone is nearly always grammar. */
const GRAMMAR = /^\p{sc=Hiragana}+$/u;
/** Korean joins particles and verb endings to a word. Without them it matches the same word with any others. */
const KOREAN_ENDING =
  /(?<=..)(?:(?:하|할|합|해|했|되|됩|돼|됐|인가|입니).*|에서[는도]?|으로[는도]?|에게|까지|부터|이나|[은는이가을를에의와과도로만])$|(?<=.)[을를은는]$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

export interface Term {
  word: string;
  /** Finds the word and its inflections in a text that has been through `simplify`. */
  pattern: RegExp;
}

export function termsOf(query: string): Term[] {
  const words = [...segmenter.segment(query.normalize('NFKC').toLowerCase().replace(/['’]/g, ' '))]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment);
  const telling = words.filter((word) => !STOP_WORDS.has(word) && !QUESTION_WORDS.has(word) && !GRAMMAR.test(word));
  const terms = (telling.length ? telling : words).map((word) => termOf(word.replace(KOREAN_ENDING, '')));
  return [...new Map(terms.map((term) => [term.pattern.source, term])).values()].slice(0, MAX_TERMS);
}

export function termOf(word: string): Term {
  const plain = simplify(word);
  if (UNSPACED.test(plain)) {
    // What follows a verb's last kanji changes with its form.
    return { word, pattern: new RegExp(literal(plain.replace(/(?<=\p{sc=Han})\p{sc=Hiragana}+$/u, '')), 'g') };
  }
  // The stem is English. Dropping the end of a long word serves other languages too.
  const root = stem(plain)
    .replace(/(?<=...)y$/, '')
    .slice(0, Math.max(6, plain.length - 3));
  const ending = root.length < 4 ? String.raw`(?:.?(?:ed|ing)|e?s|e|y|ie[sd])?(?![a-z])` : '';
  return { word, pattern: new RegExp(`(?<![a-z\\d])${literal(root)}${ending}`, 'g') };
}

/** Removes letter case, accents and width. */
export function simplify(text: string): string {
  const lower = text.toLowerCase();
  return /[^ -~\n]/.test(lower)
    ? lower
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize()
    : lower;
}

export const countIn = (simplified: string, { pattern }: Term): number => simplified.match(pattern)?.length ?? 0;

/** How much a term says, given how many of all the texts hold it. This is BM25's inverse document frequency. */
export const rarity = (holding: number, all: number): number => Math.log(1 + (all - holding + 0.5) / (holding + 0.5));

const literal = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
