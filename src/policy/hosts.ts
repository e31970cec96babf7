/** A policy key, parsed: which origins it covers. */
export interface HostPattern {
  /** Absent for a bare host, which means HTTPS, or HTTP too on loopback. */
  protocol?: string;
  hostname: string;
  subdomains: boolean;
  /** Empty for the default port, `*` for any. */
  port: string;
}

const PATTERN = /^(?:(https?:)\/\/)?(\*\.)?(\[[\da-f:.]+\]|[^\s/\\:*@?#]+)(?::(\*|\d+))?\/?$/;
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

export function parseHostPattern(key: string): HostPattern {
  const [, protocol, wildcard, host, port = ''] = PATTERN.exec(key.trim().toLowerCase()) ?? [];
  const address = `https://${host}:${port.replace('*', '')}`;
  if (!host || host.endsWith('.') || !URL.canParse(address)) {
    throw new Error(`"${key}" is not a host. Write one like "shop.example.com", "*.example.com" or "localhost:*".`);
  }
  if (wildcard && !host.includes('.') && host !== 'localhost') {
    throw new Error(`"${key}" would cover every site under .${host}. Name your own domain.`);
  }
  return { protocol, hostname: new URL(address).hostname, subdomains: !!wildcard, port };
}

export function matchesOrigin(pattern: HostPattern, origin: string): boolean {
  if (!URL.canParse(origin)) return false;
  const { protocol, hostname, port, origin: exact } = new URL(origin);
  if (exact !== origin) return false;
  const protocols = pattern.protocol ? [pattern.protocol] : LOOPBACK.test(hostname) ? ['https:', 'http:'] : ['https:'];
  const defaultPort = protocol === 'https:' ? '443' : '80';
  return (
    protocols.includes(protocol) &&
    (pattern.subdomains ? hostname.endsWith(`.${pattern.hostname}`) : hostname === pattern.hostname) &&
    (pattern.port === '*' || (pattern.port || defaultPort) === (port || defaultPort))
  );
}

/** Higher is narrower: an exact host beats any wildcard, a longer suffix a shorter one, and a fixed port `:*`. */
export function hostSpecificity({ hostname, subdomains, port }: HostPattern): number {
  return (subdomains ? hostname.length : 1000) * 2 + (port === '*' ? 0 : 1);
}
