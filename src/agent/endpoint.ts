import type { AgentOptions } from './api.ts';

/** The endpoint in use: none when the site has given a model object instead. */
export function endpointOf({ endpoint, model }: AgentOptions): string | undefined {
  return (model && typeof model === 'object') || !endpoint?.trim() ? undefined : endpoint;
}

/** A route under an endpoint, which may carry a query of its own. */
export function routeUrl(endpoint: string, route: string, query?: Record<string, string>): string {
  const [, base, ownQuery] = /^(.*?)\/*(?:\?(.*?))?(?:#.*)?$/s.exec(endpoint.trim())!;
  const search = [ownQuery, query && new URLSearchParams(query)].filter(Boolean).join('&');
  return `${base}/${route}${search && '?'}${search}`;
}
