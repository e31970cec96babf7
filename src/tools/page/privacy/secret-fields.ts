import { captionOf, labelsOf } from '../dom/labels.ts';
import { is, referencedBy } from '../dom/rendered-tree.ts';

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-(number|csc|exp)/i;
const SECRET_WORDS =
  /pass(word|wd|code|phrase)|\b(pass|pwd?|pin|t?otp|[2m]fa|cv[vc]2?|csc|ssn|secret|token)\b|\b(card|cc) ?(num|no\b)|(credit|debit) ?card|api ?key|(security|verification|one time|auth\w*|sms|recovery|backup|digit) ?code|\bcode (that )?(we |was )?(sent|texted|e?mailed)|비밀 ?번호|카드 ?번호|인증 ?(번호|코드)/i;
/** With digits for a value. A bare "code" of letters is more often a voucher's. */
const BARE_CODE = '[name=code i]:is([inputmode=numeric],[type=number],[type=tel],[maxlength="6"])';
const CUSTOM_FIELD = '[contenteditable]:not([contenteditable=false]),[role=textbox]';
const SHORT_BOX = /^[2-6]$/;
const TEXT_TYPES = /^(text|textarea|search|tel|number)$/;

/** A field stays secret once it has been, because "Show password" turns it into a text field. */
const secretFields = new WeakSet<Element>();

export function isSecret(field: Element): boolean {
  if (secretFields.has(field)) return true;
  const secret = !is(field, 'input', 'textarea', 'select')
    ? field.matches(CUSTOM_FIELD) && looksSecret(field)
    : field.type === 'password' ||
      SECRET_AUTOCOMPLETE.test(field.getAttribute('autocomplete') ?? '') ||
      (TEXT_TYPES.test(field.type) && looksSecret(field));
  if (secret) secretFields.add(field);
  return secret;
}

/** Many sites mark a secret only by what they call the field. */
function looksSecret(field: Element): boolean {
  const clues = ['name', 'id', 'aria-label', 'placeholder'].map((name) => field.getAttribute(name));
  // A number that is split over short boxes is named by their group.
  const group = SHORT_BOX.test(field.getAttribute('maxlength') ?? '') ? field.closest('fieldset,[role=group]') : null;
  if (group) clues.push(group.ariaLabel);
  const labels = [
    ...labelsOf(field),
    ...referencedBy(field, 'aria-labelledby'),
    captionOf(field),
    group?.querySelector('legend'),
  ].map((label) => label?.textContent);
  const words = [...clues, ...labels].join(' ').replace(/(?<=[a-z])(?=[A-Z\d])|[_-]/g, ' ');
  // A code is often split over boxes of one character each.
  return (
    field.getAttribute('maxlength') === '1' ||
    field.matches(BARE_CODE) ||
    SECRET_WORDS.test(words) ||
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'))
  );
}
