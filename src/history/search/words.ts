/** Scripts written without spaces, and Korean, which joins particles to its words. A term may start anywhere in these. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
/** The first alternative is only a fast path for ASCII. */
const WORD = new RegExp(
  String.raw`[a-z\d]+(?![a-z\d]|[^\0-\x7f])|[${UNSPACED}]+|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+|\p{Emoji_Presentation}`,
  'gu',
);

/** Accents, Hebrew and Arabic vowel points, soft hyphens and emoji selectors. Other marks, such as Japanese voicing, spell. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|\u00ad|\ufe0f/g;
/** Letters that Unicode does not take apart, as people type them on a keyboard without them. */
const PLAIN: Record<string, string> = { æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ß: 'ss', ı: 'i', ς: 'σ' };
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** Removes the differences that a search ignores: letter case, accents and character width. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(IGNORED, '')
    .replace(NOT_PLAIN, (letter) => PLAIN[letter]!)
    .normalize('NFC');
}

/** The distinct folded words of a text. They hold nothing that is special in a regular expression. */
export function wordsOf(text: string): Set<string> {
  return new Set(fold(text).match(WORD));
}

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}
