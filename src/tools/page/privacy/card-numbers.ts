// One number in ten passes a card's checksum by chance, so its prefix, its grouping and the words before it count too.
import { meaningOfLead } from './caption-meaning.ts';

/** Digits of any script, with the separators that people put between groups. */
const DIGIT_RUN = /\p{Nd}(?:(?: ?[\p{Pd}−.·•/_] ?| )?\p{Nd}){12,}/gu;
const ZEROS = [0x30, 0x660, 0x6f0, 0x966, 0xe50, 0xff10];
/** The prefixes in use at each length. This rules out most IMEIs, bar codes, timestamps and numbers led by a date. */
const ISSUED =
  /^([4-6]\d{12}|(3[0689]|[4-6]\d)\d{12}|(3[47]|[1256]\d)\d{13}|(?!20)[1-9]\d{15}|(?!20)[2-689]\d{16,18})$/;
/** The lengths of the groups in which a card number is written. */
const GROUPING = /^(\d\d|4 4 4 [1-7]|4 4 4 4 [1-3]|4 4 5|4 6 [45]|4 5 6|6 1?\d|8 1?\d)$/;
const MAX_GROUPS = 5;
const IBAN = /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/g;

/** Numbers that their column or field names as an order number or the like. */
const references = new Set<string>();

/** The digits in a text, as ASCII. */
export function digitsOf(text: string): string {
  return Array.from(text.match(/\p{Nd}/gu) ?? [], (digit) => {
    const code = digit.codePointAt(0)!;
    return code - ZEROS.findLast((zero) => zero <= code)!;
  }).join('');
}

export const isCardNumber = (digits: string): boolean => ISSUED.test(digits) && passesLuhn(digits);

export function noteReference(text: string): void {
  if (isCardNumber(digitsOf(text))) references.add(digitsOf(text));
}

/** Whether these groups of digits are one card number, written in a way that cards are. */
export function formsCardNumber(groups: string[]): boolean {
  const areYears = groups.every((group) => /^(19|20)\d\d$/.test(group));
  return !areYears && GROUPING.test(groups.map(({ length }) => length).join(' ')) && isCardNumber(groups.join(''));
}

export function replaceCardNumbers(text: string, replacement: string): string {
  return text.replace(DIGIT_RUN, (run: string, at: number) => {
    const before = text.slice(Math.max(at - 60, 0), at);
    const digits = digitsOf(run);
    const meaning = meaningOfLead(before);
    const isReference = meaning === 'reference' && endsWithCaption(before);
    // After "Card", a mistyped number is as good as the right one.
    if (meaning === 'card' && digits.length <= 19 && !/[/.]/.test(run)) return replacement;
    if ((isReference && digits.length <= 19) || references.has(digits) || isInIban(text, at)) return run;
    if (before.endsWith('+') || /^\d{1,3}\.\d+$/.test(run)) return run;
    return replaceGroups(run, replacement);
  });
}

/** "Order no. 12…" names the number. "Order paid by 12…" does not. */
function endsWithCaption(before: string): boolean {
  const words = before.match(/[\p{L}\p{M}]+/gu) ?? [];
  const last = words.findLast((word) => !/^(n[orº]?|num\w*|número|id|is|code|номер|번호)$/i.test(word));
  return meaningOfLead(last ?? '') === 'reference';
}

/** A run may hold more than the card, such as its expiry date or a second card. */
function replaceGroups(run: string, replacement: string): string {
  const parts = run.split(/(\P{Nd}+)/u);
  const groups = parts.filter((_, index) => index % 2 === 0).map(digitsOf);
  if (groups.every(({ length }) => length <= 2) && isCardNumber(groups.join(''))) return replacement;
  let result = '';
  for (let start = 0; start < groups.length;) {
    let count = Math.min(MAX_GROUPS, groups.length - start);
    while (count && !formsCardNumber(groups.slice(start, start + count))) count--;
    const end = start + (count || 1);
    result += (count ? replacement : parts[start * 2]) + (parts[end * 2 - 1] ?? '');
    start = end;
  }
  return result;
}

function isInIban(text: string, at: number): boolean {
  const from = Math.max(at - 20, 0);
  return [...text.slice(from, at + 45).matchAll(IBAN)].some(({ 0: iban, index }) => {
    const characters = iban.replaceAll(' ', '');
    const number = [...characters.slice(4), ...characters.slice(0, 4)].map((character) => parseInt(character, 36));
    const isValid = BigInt(number.join('')) % 97n === 1n;
    return (
      from + index < at &&
      from + index + iban.length > at &&
      (isValid || /iban\W*$/i.test(text.slice(from, from + index)))
    );
  });
}

function passesLuhn(digits: string): boolean {
  const sum = Array.from(digits, Number)
    .reverse()
    .reduce((total, digit, index) => total + (index % 2 ? ((digit * 2) % 10) + +(digit > 4) : digit), 0);
  return sum % 10 === 0;
}
