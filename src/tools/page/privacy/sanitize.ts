import { defuse, squash } from '../dom/page-text.ts';
import { CARD_NUMBER, passesLuhn } from './card-numbers.ts';
import { isSecret } from './secret-fields.ts';

export const HIDDEN = '(hidden)';

/** Values that occur in ordinary text. Removing them there would let the model guess them from the gaps. */
const TOO_COMMON = /^(.{0,5}|password)$/i;
const MAX_SECRETS = 100;

let secretValues: string[] = [];

/** Notes what the secret fields hold, so that `sanitize` removes it wherever the page repeats it. True if any is new. */
export function noteSecrets(roots: Iterable<Document | ShadowRoot>): boolean {
  const fresh = [...roots]
    .flatMap((root) => [...root.querySelectorAll<HTMLInputElement>('input,textarea')])
    .filter((input) => input.value && isSecret(input))
    .map((input) => squash(input.value))
    .filter((value) => !TOO_COMMON.test(value) && !secretValues.includes(value));
  // The newest first, since an older one may be the start of it.
  secretValues = [...fresh, ...secretValues].slice(0, MAX_SECRETS);
  return fresh.length > 0;
}

/** Every string that comes from the page passes through here before it is clipped, matched or reported. */
export function sanitize(text: string): string {
  let clean = squash(text);
  for (const secret of secretValues) clean = clean.replaceAll(secret, HIDDEN);
  return defuse(clean.replace(CARD_NUMBER, (digits) => (passesLuhn(digits) ? HIDDEN : digits)));
}
