import { shape, type Child, type Shape } from './shape.ts';

export interface Target {
  address: string;
  title?: string;
}

function resolve(written: string): URL | undefined {
  // A browser would read a backslash as a slash; CommonMark keeps it.
  const address = written.replaceAll('\\', '%5C');
  if (!URL.canParse(address, document.baseURI)) return;
  const url = new URL(address, document.baseURI);
  return /^(https?|mailto|tel):$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/**
 * A link that leaves this origin has no `href`, so no gesture, menu or preloader can reach its address: the view
 * passes `data-address` to the panel, which asks first. An address of any other kind leaves only its text.
 */
export function link({ address, title }: Target, children: Child[]): Shape {
  const url = resolve(address);
  if (!url) return shape('span', children);
  if (url.host && url.origin === location.origin) return shape('a', children, { href: url.href, title });
  return shape('a', children, { role: 'link', tabindex: '0', 'data-address': url.href, title: title ?? url.href });
}

/** Fetching an image sends its address away unasked, so one from a host that the site has not listed becomes a link. */
export function image(target: Target, alt: string, hosts: readonly string[]): Shape {
  const url = resolve(target.address);
  const listed = hosts.some((entry) => {
    const host = entry.trim();
    const scheme = url?.origin === location.origin ? location.protocol : 'https:';
    return url?.host && resolve(host.includes('://') ? host : `${scheme}//${host}`)?.origin === url.origin;
  });
  if (!listed) return link(target, [alt || target.address]);
  return shape('img', [], { referrerpolicy: 'no-referrer', loading: 'lazy', alt, title: target.title, src: url!.href });
}
