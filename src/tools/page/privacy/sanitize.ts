import { defuse, squash, withoutInvisible } from '../dom/page-text.ts';
import { replaceCardNumbers } from './card-numbers.ts';
import { replaceKnownSecrets } from './known-secrets.ts';
import { replaceWrittenSecrets } from './written-secrets.ts';

export const HIDDEN = '(hidden)';

/** Every string that comes from the page passes through here before it is clipped, matched or reported. */
export const sanitize = (text: string): string => defuse(redact(squash(text)));

/** Keeps line breaks and spaces, unless a secret can be found only without them. */
export function sanitizeKeepingSpace(text: string): string {
  const [spaced, squashed] = [defuse(redact(withoutInvisible(text))), sanitize(text)];
  return squash(spaced) === squashed ? spaced : squashed;
}

/** Removes secrets, and changes nothing else. */
export function redact(text: string): string {
  const rest = replaceKnownSecrets(text, HIDDEN);
  return /\p{Nd}/u.test(rest) ? replaceWrittenSecrets(replaceCardNumbers(rest, HIDDEN), HIDDEN) : rest;
}
