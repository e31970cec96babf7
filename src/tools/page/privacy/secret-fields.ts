// Whether a field holds a secret. Sites mark few of them, so a field is judged by what it is now or was earlier, by its
// caption, by the shape of its value and by its neighbours. In doubt it is a secret.
import { FIELD, textsBefore } from '../dom/nearby-text.ts';
import { is } from '../dom/rendered-tree.ts';
import { namesOrdinary, namesSecret, type Meaning } from './caption-meaning.ts';
import { digitsOf, isCardNumber } from './card-numbers.ts';
import { passwordFields } from './early-watch.ts';
import { fieldsAround, hasRevealButton, labelTextsOf, meaningOfField, meaningsAround } from './field-clues.ts';
import { isKnownSecret } from './known-secrets.ts';
import { looksLikeCode } from './written-secrets.ts';

/** Gives what a field holds, or what it is about to be filled with. */
export type Values = (field: Element) => string;

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-(number|csc|exp)/i;
const ORDINARY_AUTOCOMPLETE = /postal-code|address|name|email|tel|country|organization|bday|amount/i;
const TEXT_TYPES = /^(text|textarea|search|tel|number|month)$/;
const NUMERIC = '[inputmode=numeric],[type=number],[type=tel],[pattern*="0-9"],[pattern*="\\\\d"],[maxlength="6"]';
/** A short code, a card number in four boxes, a card number of fifteen digits, a US Social Security number. */
const SECRET_BOX_LENGTHS = /^(1( 1){3,}|4 4 4 [3-7]( [1-3])?|4 6 5|3 2 4)$/;
const MAX_BOX_LENGTH = 7;
const MAX_BOXES = 8;
const CARD_REACH = 6;

/** A field stays secret once it has been, because "Show password" turns it into a text field. */
const secretFields = new WeakSet<Element>();

export const currentValue: Values = (field) =>
  is(field, 'input', 'textarea', 'select') ? field.value : (field.textContent ?? '');

export function isSecret(field: Element, values = currentValue): boolean {
  if (!secretFields.has(field) && field.matches(FIELD) && judge(field, values)) secretFields.add(field);
  return secretFields.has(field);
}

function judge(field: Element, values: Values): boolean {
  const autocomplete = field.getAttribute('autocomplete') ?? '';
  if (passwordFields.has(field) || field.matches('[type=password]') || SECRET_AUTOCOMPLETE.test(autocomplete))
    return true;
  if (is(field, 'input') && !TEXT_TYPES.test(field.type)) return false;
  const meaning = meaningOfField(field) ?? meaningOfRow(field, values);
  if (meaning === 'expiry' && isBesideCard(field, values)) return true;
  // Banks ask for single characters of a password by selects. Any other select is a setting.
  if (is(field, 'select')) return namesSecret(meaning) && values(field).length === 1;
  // "Show password" may put a new field in the old one's place.
  if (isDrawnAsDots(field) || isKnownSecret(values(field))) return true;
  const digits = digitCount(field, values);
  // India's postal code is called a PIN.
  if (namesSecret(meaning)) return !/postal-code/i.test(autocomplete);
  if (meaning === 'card' && digits !== 0) return true;
  if (namesOrdinary(meaning) || ORDINARY_AUTOCOMPLETE.test(autocomplete)) return false;
  if (hasRevealButton(field) || areSecretBoxes(boxesOf(field, values), meaning, values)) return true;
  if (digits === undefined) return meaning === 'code' && field.matches(NUMERIC);
  if (digits < 3) return !digits && looksLikeCode(values(field)) && (meaning === 'code' || followsPassword(field));
  if (meaning === 'code' || (digits <= 4 && isBesideCard(field, values))) return true;
  const isLoneCode = digits === 6 && field.matches(NUMERIC) && fieldsAround(field, 1).length === 1;
  return isLoneCode || meaningsAround(field).some((around) => namesSecret(around) || around === 'code');
}

/** How many digits a value has: 0 if it is not just digits and separators, `undefined` if it is empty. */
function digitCount(field: Element, values: Values): number | undefined {
  const value = values(field).trim();
  if (value) return /^[\p{Nd}\p{Pd}\s./_]+$/u.test(value) ? digitsOf(value).length : 0;
}

/** The field in which a password is typed again often has no telling name. */
function followsPassword(field: Element): boolean {
  const near = fieldsAround(field, 1);
  const previous = near[near.indexOf(field) - 1];
  return !!previous && meaningOfField(previous) === 'secret';
}

const isDrawnAsDots = (field: Element): boolean =>
  /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'));

/** Next to a card number, three or four digits are its code in any language. */
function isBesideCard(field: Element, values: Values): boolean {
  const others = fieldsAround(field, CARD_REACH).filter((other) => other !== field && !is(other, 'select'));
  const joined = others.map((other) => values(other)).filter((value) => /^\d{4}$/.test(value));
  const isCardField = (other: Element): boolean => {
    const meaning = meaningOfField(other);
    const isWholeNumber = (digitCount(other, values) ?? Infinity) > MAX_BOX_LENGTH || boxesOf(other, values).length > 3;
    if (other.matches('[autocomplete*=cc-number]') || (meaning === 'card' && isWholeNumber)) return true;
    return !namesOrdinary(meaning) && isCardNumber(digitsOf(values(other)));
  };
  return (joined.length >= 4 && isCardNumber(joined.slice(0, 4).join(''))) || others.some(isCardField);
}

/** A value that is split over boxes is a secret if its caption is not an ordinary one, or by the sizes of the boxes. */
function areSecretBoxes(boxes: Element[], meaning: Meaning | undefined, values: Values): boolean {
  if (boxes.length < 2 || meaning === 'expiry') return false;
  const lengths = boxes.map((box) => boxLength(box, values)).join(' ');
  return !!meaning || SECRET_BOX_LENGTHS.test(lengths) || meaningsAround(boxes[0]!).some(namesSecret);
}

/** A row of boxes is named once, at its first box. */
function meaningOfRow(field: Element, values: Values): Meaning | undefined {
  const [first = field] = boxesOf(field, values);
  return first === field ? undefined : meaningOfField(first);
}

/** The row of short fields, with no words between them, that this field is in. */
export function boxesOf(field: Element, values = currentValue): Element[] {
  const isBox = (other?: Element): other is Element => is(other, 'input') && boxLength(other, values) <= MAX_BOX_LENGTH;
  if (!isBox(field)) return [field];
  const near = fieldsAround(field, MAX_BOXES);
  const continues = (index: number): boolean => {
    const [previous, box] = [near[index - 1], near[index]];
    return isBox(previous) && isBox(box) && !labelTextsOf(box).length && !textsBefore(box).texts.length;
  };
  let [first, last] = [near.indexOf(field), near.indexOf(field)];
  while (continues(first)) first--;
  while (continues(last + 1)) last++;
  return near.slice(first, last + 1);
}

/** An empty field with no limit is taken for a long one. */
function boxLength(box: Element, values: Values): number {
  const limit = Number(box.getAttribute('maxlength'));
  return limit || (/^[\p{Nd}a-z]+$/iu.test(values(box)) ? values(box).length : Infinity);
}
