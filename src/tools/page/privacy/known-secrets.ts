// The secrets seen so far, so that they are removed wherever the page repeats them. They stay in memory.
import { squash } from '../dom/page-text.ts';

/** Values that occur in ordinary text. Removing them there would let the model guess them from the gaps. */
const TOO_COMMON = /^(.{0,3}|\D{4,5}|(19|20)\d\d|password)$/i;
const MAX_SECRETS = 200;
const MAX_LENGTH = 500;

const secrets = new Set<string>();
let count = 0;
let pattern: RegExp | undefined;

/** Goes up with each new secret, also once old ones are being dropped. */
export const countKnownSecrets = (): number => count;

export function rememberSecret(value: string): void {
  const secret = squash(value).slice(0, MAX_LENGTH);
  if (!secret || secrets.has(secret)) return;
  secrets.add(secret);
  if (secrets.size > MAX_SECRETS) secrets.delete(secrets.keys().next().value!);
  pattern = undefined;
  count++;
}

/** A card's code is too short to remove from running text, but an element that holds nothing else is repeating it. */
export const isKnownSecret = (text: string): boolean => text.length > 2 && secrets.has(text);

export function replaceKnownSecrets(text: string, replacement: string): string {
  if (!secrets.size) return text;
  // The longest first, since another may be the start of it.
  pattern ??= new RegExp(
    [...secrets]
      .filter((secret) => !TOO_COMMON.test(secret))
      .sort((a, b) => b.length - a.length)
      .map(patternOf)
      .join('|') || '(?!)',
    'gi',
  );
  return text.replace(pattern, replacement);
}

/** A page may regroup a number. A short one must stand alone, so that longer numbers stay whole. */
function patternOf(secret: string): string {
  const digits = /^\d[\d .-]*$/.test(secret) && secret.match(/\d/g)!;
  if (!digits)
    return secret.replace(/[^\p{L}\d]/gu, (character) => (character < '\x7f' ? `\\${character}` : character));
  return digits.length > 8 ? digits.join('[ .–-]{0,3}') : `(?<!\\d)${digits.join('[ -]?')}(?!\\d)`;
}
