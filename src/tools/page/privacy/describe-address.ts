import { clip } from '../dom/page-text.ts';
import { HIDDEN, sanitize } from './sanitize.ts';
import { isWithheldParameter } from './withheld-parameters.ts';

const SECRET_NAME =
  /token|secret|pass|pwd|auth|sess|credential|ticket|nonce|jwt|otp|csrf|xsrf|saml|signature|card|cv[vc]|key$|(^|[_.-])(code|sig|sid|pin|state|hash)$/i;
const TYPED_SECRET_NAME = /passw|^(pass|pwd?)$|cv[vc]/i;
const RANDOM_VALUE = /^(?=.*\d)(?=.*[a-z])[\w.~+/=%-]*[a-z\d]{12}[\w.~+/=%-]*$/i;
const PARAMETER = /([?&#;])([^?&#;=]*=)?([^?&#;]*)/g;
const SECRET_SEGMENT =
  /((?:reset|verify|confirm|invit|magic|token|activat)[^/]*\/(?:[^/]+\/)??)(?=[^/]*\d)[\w.=-]{16,}/gi;

/** An address as the model may see it: without credentials or tokens, and without the origin when it is ours. */
export function describeAddress(
  address: URL | Location,
  { withOrigin = address.origin !== location.origin } = {},
): string {
  const path = address.pathname
    .replace(SECRET_SEGMENT, `$1${HIDDEN}`)
    .replace(/[^/]*%[^/]*/g, (part) => (holdsSecret(part) ? HIDDEN : part));
  const besideSecret = [...new URLSearchParams(address.search).keys()].some((name) => TYPED_SECRET_NAME.test(name));
  const rest = (path + address.search + address.hash).replace(PARAMETER, (whole, mark, name = '', value) => {
    const isRoute = !name && value.includes('/');
    const secret =
      SECRET_NAME.test(name.slice(0, -1)) ||
      (name && isWithheldParameter(decode(name.slice(0, -1)), decode(value), besideSecret)) ||
      holdsSecret(value) ||
      (!isRoute && looksRandom(value)) ||
      /%3D|=./i.test(value);
    return secret ? mark + name + HIDDEN : whole.replace(SECRET_SEGMENT, `$1${HIDDEN}`);
  });
  const origin = address.host ? `${address.protocol}//${address.host}` : address.protocol;
  return clip(sanitize((withOrigin ? origin : '') + rest), 300);
}

/** Unlike `decodeURIComponent`, this reads `+` as a space and never throws. */
const decode = (text: string): string => new URLSearchParams(`=${text}`).get('')!;

const holdsSecret = (encoded: string): boolean => sanitize(decode(encoded)).includes(HIDDEN);

const looksRandom = (value: string): boolean => value.length > 200 || (value.length >= 16 && RANDOM_VALUE.test(value));
