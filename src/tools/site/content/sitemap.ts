export interface Sitemap {
  /** Whether the addresses are those of further sitemaps. */
  isIndex: boolean;
  addresses: string[];
}

const LOCATION = /<loc>\s*(?:<!\[CDATA\[([^\]]*)\]\]>\s*|([^<]*))<\/loc>/g;
const ENTITIES: Record<string, string> = { amp: '&', apos: "'", quot: '"', lt: '<', gt: '>' };

/** Reads either form that sitemaps.org defines: XML, or an address on each line. */
export function parseSitemap(text: string): Sitemap {
  if (!text.trimStart().startsWith('<')) return { isIndex: false, addresses: text.match(/^https?:\/\/\S+/gm) ?? [] };
  const addresses = Array.from(text.replace(/<!--.*?-->/gs, '').matchAll(LOCATION), ([, literal, escaped]) =>
    (literal ?? escaped!.replace(/&(amp|apos|quot|lt|gt);/g, (_, name: string) => ENTITIES[name]!)).trim(),
  );
  return { isIndex: text.includes('<sitemapindex'), addresses };
}

/** A sitemap names the public site, so on a preview or on the owner's machine its addresses are moved to that origin. */
export function onOrigin(address: string, base: URL | Location): URL | undefined {
  if (!URL.canParse(address, base.href)) return;
  const { pathname, search } = new URL(address, base.href);
  return pathname.startsWith('/') ? new URL(base.origin + pathname + search) : undefined;
}
