// Finds the site's own links to an address.
import { isOffLimits } from '../dom/marks.ts';

/** Marks of a link that does more than lead somewhere, such as `data-method="delete"`. */
const ACTIVE_ATTRIBUTE = /method|confirm|remote|toggle|download|^target$|^on|hx-/;

export const linksIn = (root: Document | ShadowRoot): HTMLAnchorElement[] =>
  [...root.querySelectorAll('a')].filter((link) => !isOffLimits(link));

/** Whether a server would take the address for this link's, whatever has been added to it. */
export function leadsTo(link: HTMLAnchorElement, address: URL): boolean {
  const pathOf = ({ origin, pathname }: URL | HTMLAnchorElement): string =>
    (origin + pathname).replace(/\/$/, '').toLowerCase();
  return (
    pathOf(link) === pathOf(address) &&
    (!link.hash || link.hash === address.hash) &&
    [...new URLSearchParams(link.search)].every(([name, value]) => address.searchParams.has(name, value))
  );
}

export const isPlainLink = (link: HTMLAnchorElement): boolean =>
  /^[^#]|^#./.test(link.getAttribute('href') ?? '') &&
  link.role !== 'button' &&
  !link.getAttributeNames().some((name) => ACTIVE_ATTRIBUTE.test(name));
