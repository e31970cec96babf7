import ipaddr from 'ipaddr.js';

/** The network that a visitor's limits count against, if it can be known. */
export function networkOf(
  headers: Headers,
  remoteAddress: string | undefined,
  trustedProxies: number,
): string | undefined {
  // Each trusted proxy appends the address that it saw. Entries further left come from the visitor, who can forge them.
  const forwarded = trustedProxies ? headers.get('x-forwarded-for')?.split(',').at(-trustedProxies) : undefined;
  const written = [forwarded && withoutPort(forwarded.trim()), remoteAddress].find(
    (text) => text && ipaddr.isValid(text),
  );
  if (!written) return undefined;
  const address = ipaddr.process(written);
  if (address instanceof ipaddr.IPv4) return address.toString();
  // One subscriber holds a whole /64.
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`;
}

function withoutPort(address: string): string {
  return address.replace(/^(?:\[(.+)\]|([\d.]+))(?::\d+)?$/, '$1$2');
}
