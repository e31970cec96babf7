import type { AgentOptions } from './api.ts';
import { endpointOf, routeUrl } from './endpoint.ts';

const TIMEOUT_MS = 10_000;

type SignIn = Pick<AgentOptions, 'headers' | 'credentials'>;

/** A request that the element began while the agent's code was still downloading. */
let early: (SignIn & { url: string; response: Promise<Response> }) | undefined;

/** The origin that policies are judged for. */
export function originOf({ origin }: AgentOptions): string {
  return origin ?? globalThis.location?.origin ?? 'http://localhost';
}

/** Where the endpoint serves its policy, if it is to be asked. */
export function endpointPolicyUrl(options: AgentOptions): string | undefined {
  const endpoint = options.endpointPolicy?.trim().toLowerCase() !== 'off' && endpointOf(options);
  return endpoint ? routeUrl(endpoint, 'policy', { origin: originOf(options) }) : undefined;
}

/** Takes over the early request, once, if it was for the same address and sign-in. */
export async function requestPolicy(url: string, { headers, credentials }: SignIn): Promise<Response> {
  if (early?.url === url && early.headers === headers && early.credentials === credentials) {
    const { response } = early;
    early = undefined;
    return response;
  }
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return fetch(url, {
    headers: typeof headers === 'function' ? await headers() : headers,
    credentials,
    redirect: 'error',
    signal,
  });
}

/** Asks for the endpoint's policy while `download` brings the agent, which saves a first message one round trip. */
export function requestPolicyDuring(download: Promise<unknown>, options: AgentOptions): void {
  const url = endpointPolicyUrl(options);
  if (!url) return;
  early = { ...options, url, response: requestPolicy(url, options) };
  // A failure is the allowlist's to report. An answer that no new agent has taken would grow stale.
  early.response.catch(() => {});
  const forget = (): unknown => setTimeout(() => (early = undefined));
  download.then(forget, forget);
}
