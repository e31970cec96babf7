import type { Payer } from '../limits/quota.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import type { Settings } from '../settings/proxy-options.ts';
import { isInternal, parseAddress, payerAt, type Address } from './network.ts';

const FORWARDING_HEADERS = ['x-forwarded-for', 'forwarded', 'x-real-ip', 'x-forwarded-proto', 'x-forwarded-host'];
const DEVELOPMENT_HOST = /^(localhost|127(\.\d+){3}|\[::1\]|.+\.(localhost|test))$/;
const IGNORED_FORWARDING =
  'X-Forwarded-For was ignored. If a CDN or a load balancer of yours sent it, set trustedProxies.';

export interface Arrival {
  headers: Headers;
  /** One that the proxy serves. */
  origin: string;
  remoteAddress?: string;
}

/**
 * Whose limits a request with no `id` counts against. If its visitor cannot be told from the others it is refused,
 * because one of them could then lock out the rest. Development pages, and sites that chose `sharedLimits`, share one set.
 */
export function findPayer(arrival: Arrival, settings: Settings, warn: (warning: string) => void): Payer {
  const found = findAddress(arrival, settings.trustedProxies);
  if (typeof found !== 'string') {
    if (!settings.trustedProxies && arrival.headers.has('x-forwarded-for')) warn(IGNORED_FORWARDING);
    return payerAt(found);
  }
  if (settings.sharedLimits || DEVELOPMENT_HOST.test(new URL(arrival.origin).hostname)) return { visitor: 'shared' };
  throw new ProxyError('misconfigured', "The proxy cannot tell its visitors apart. The proxy's log has the cause.", {
    status: 500,
    cause: `${found} Or have authorize return an id, or set sharedLimits to count such visitors as one.`,
  });
}

/** The visitor's address, or why it is not known. */
function findAddress({ headers, origin, remoteAddress }: Arrival, trustedProxies: number): Address | string {
  if (trustedProxies) {
    // Each trusted proxy appends the address that it saw. Entries further left come from the visitor, who can forge them.
    return (
      parseAddress(headers.get('x-forwarded-for')?.split(',').at(-trustedProxies)) ??
      `trustedProxies is ${trustedProxies}, but X-Forwarded-For does not end in that many addresses. Make each reverse proxy append to it, or lower trustedProxies.`
    );
  }
  const peer = parseAddress(remoteAddress);
  if (!peer) return 'The request came with no address. Pass remoteAddress, or set trustedProxies.';
  const isForwarded = isInternal(peer) && FORWARDING_HEADERS.some((name) => headers.has(name));
  // Some reverse proxies add no header. But a browser on an HTTPS site does not connect from the server itself.
  const isRelayed = peer.range() === 'loopback' && origin.startsWith('https:') && headers.has('sec-fetch-site');
  return isForwarded || isRelayed
    ? 'The request came through a reverse proxy. Make it append to X-Forwarded-For, and set trustedProxies.'
    : peer;
}
