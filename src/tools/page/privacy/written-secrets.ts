// Secrets that a page prints, such as a code that was just issued or a new API key.
import { meaningOf, meaningOfLead, namesSecret, type Meaning } from './caption-meaning.ts';

/** Known by their shape alone: well-known access tokens, JSON web tokens, US Social Security numbers, passwords in URLs. */
const SELF_EVIDENT =
  /\b(?:(?:[sr]k_(?:live|test)_|sk-|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abps]-|npm_|hf_|AIza)(?=[\w-]{0,60}\d)[\w-]{20,}|AKIA[A-Z\d]{16}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?<!-)(?!000|666)\d{3}-\d\d-\d{4}(?![\d-]))|(?<=:\/\/[\w.-]{1,64}:)[^\s@/]{1,200}(?=@)/g;
/** Groups of digits, or a word of ASCII characters. */
const TOKEN = /\p{Nd}+(?:[ .-]\p{Nd}+)*(?![!-~]{0,9}[A-Za-z\d])|[A-Za-z\d][!#-&*-9;>-{}~]*/gu;
/** What stands between a name and its value. */
const LINK = /[:：=#-]["'“]?$|^(is|was|ist|lautet|est|es|é|è)$/;
const DATE_OR_AMOUNT =
  /^(\d{4}-\d\d-\d\d.*|\d\d?[./-]\d\d?[./-]\d{2,4}|(19|20)\d\d|\d+([.,]\d\d?|(,\d{3})+)|\d\d?:\d\d.*|\d+-[a-z]+|\d\d?-\d\d?\d?|https?\b.*)$/;

/** Whether a text could be a code, a key or a password, as opposed to words, a date or an amount. */
export const looksLikeCode = (text: string): boolean =>
  /^\p{Nd}[\p{Nd} .-]{1,30}\p{Nd}$|^(?=.*(\d|[a-z][!#$%*@]))[!-~]{6,200}$/u.test(text) && !DATE_OR_AMOUNT.test(text);

/** Three digits are more often a count, so they are a secret only as a card's code. */
export const isSecretUnder = (meaning: Meaning | undefined, code: string): boolean =>
  meaning === 'card code' || (meaning === 'secret' && code.length > 3);

export function replaceWrittenSecrets(text: string, replacement: string): string {
  return text.replace(SELF_EVIDENT, replacement).replace(TOKEN, (token: string, at: number, whole: string) => {
    if (!/\p{Nd}/u.test(token)) return token;
    const code = token.replace(/[.,;?]+$/, '');
    if (!looksLikeCode(code)) return token;
    const namedAfter = /^ is your [\w -]{3,40}/.exec(whole.slice(at + token.length, at + token.length + 50))?.[0];
    const isSecret =
      introduces(whole.slice(Math.max(at - 60, 0), at), code) || (!!namedAfter && namesSecret(meaningOf(namedAfter)));
    return isSecret ? replacement + token.slice(code.length) : token;
  });
}

/** "Your password is 1440" gives a secret. "Reset your password in 1440 minutes" only mentions one. */
function introduces(before: string, code: string): boolean {
  if (!isSecretUnder(meaningOfLead(before), code)) return false;
  const words = before.trim().split(' ');
  const last = words.pop()!;
  return LINK.test(last) || !!meaningOf(last) || !namesSecret(meaningOfLead(words.join(' ')));
}
