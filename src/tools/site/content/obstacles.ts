// Why a page has nothing to tell.
import { OFF_LIMITS } from '../../page/dom/marks.ts';
import { textLength, type Section } from './page.ts';

/** A page with more text than this has a sign-in box beside what it says. */
const MAX_SIGN_IN_LENGTH = 500;
/** "Loading…", "You need to enable JavaScript to run this app." */
const MAX_SHELL_LENGTH = 60;
const MOUNT_POINT = '#root,#app,#__next,#__nuxt,app-root';
/** Many sites have a sign-in box in one of these on every page. */
const BESIDE_CONTENT = 'header,nav,aside,footer,dialog,[role=dialog]';
const SIGN_IN_PATH = /\/(wp-)?(log|sign)[-_]?in(\.\w+|\/)?([?#]|$)/i;

export type Obstacle = 'private' | 'sign-in' | 'redirect' | 'shell' | 'empty';

export function findObstacle(document: Document, sections: Section[]): Obstacle | undefined {
  const length = textLength(sections);
  const asksForPassword = [...document.querySelectorAll('input[type=password i]')].some(
    (field) => length < (field.closest(BESIDE_CONTENT) ? MAX_SHELL_LENGTH : MAX_SIGN_IN_LENGTH),
  );
  if (asksForPassword) return 'sign-in';
  if (length >= MAX_SHELL_LENGTH) return;
  if (refreshTarget(document)) return 'redirect';
  const isPrivate = [...document.querySelectorAll('body,main')].some((root) => root.closest(OFF_LIMITS));
  if (isPrivate) return 'private';
  const hasHeading = sections.some(({ heading }) => heading);
  const mayBeDrawn = !length || !hasHeading || document.querySelector(MOUNT_POINT);
  if (mayBeDrawn && document.querySelector('script')) return 'shell';
  if (!length) return 'empty';
}

/** Whether a redirect led to a sign-in page. Its HTML may not show that, since many ask for the password only later. */
export function isSentToSignIn(asked: string, reached: string): boolean {
  return SIGN_IN_PATH.test(reached) && !SIGN_IN_PATH.test(asked);
}

/** Where a page that only forwards its visitors sends them. */
export function refreshTarget(document: Document): string | undefined {
  const refresh = document.querySelector('head > meta[http-equiv=refresh i]')?.getAttribute('content');
  return /url\s*=\s*['"]?([^'"]+)/i.exec(refresh ?? '')?.[1];
}

/** Whether the page asks search engines to leave it out, in its HTML or with `X-Robots-Tag`. */
export function isNoindex(headers?: Headers, document?: Document): boolean {
  const tags = [...(document?.querySelectorAll('meta[name=robots i]') ?? [])].map((tag) => tag.getAttribute('content'));
  return /\b(noindex|none)\b(?!:)/i.test(
    [...tags, headers?.get('x-robots-tag')].join().replace(/max-image-preview:\s*none/gi, ''),
  );
}
