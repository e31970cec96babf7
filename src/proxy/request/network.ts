import ipaddr from 'ipaddr.js';
import type { Payer } from '../limits/quota.ts';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Takes an address as sockets and `X-Forwarded-For` write it, with or without a port. */
export function parseAddress(text = ''): Address | undefined {
  const bare = text.trim().replace(/^(?:\[(.+)\]|([\d.]+))(?::\d+)?$/, '$1$2');
  return ipaddr.isValid(bare) ? ipaddr.process(bare) : undefined;
}

/** An IPv6 subscriber holds at least a /64, and often a whole /48, so those are counted and not single addresses. */
export function payerAt(address: Address): Payer {
  if (address instanceof ipaddr.IPv4) return { visitor: `ip:${address.toString()}` };
  const prefix = (bits: number): string =>
    `ip:${ipaddr.IPv6.networkAddressFromCIDR(`${address.toString()}/${bits}`).toString()}/${bits}`;
  return { visitor: prefix(64), block: prefix(48) };
}

export function isInternal(address: Address): boolean {
  return ['loopback', 'private', 'uniqueLocal', 'linkLocal', 'carrierGradeNat'].includes(address.range());
}
