import { presetOf, PROVIDERS, type Provider } from './providers.ts';
import { parseOrExplain, plainOptions, type ProxyOptions } from './proxy-options.ts';

export type Environment = Record<string, string | undefined>;

/**
 * Reads the `AGENT_CHAT_*` variables and the providers' usual key variables; `overrides` win over them. Gives
 * `undefined` when neither a provider, a model nor a base URL is named, because a key alone may be meant for another
 * program.
 */
export function optionsFromEnv(env: Environment, overrides: Partial<ProxyOptions> = {}): ProxyOptions | undefined {
  const read = (name?: string): string | undefined => (name && env[name]?.trim()) || undefined;
  const {
    provider: named = read('AGENT_CHAT_PROVIDER'),
    model = read('AGENT_CHAT_MODEL'),
    baseURL = read('AGENT_CHAT_BASE_URL'),
    apiKey = read('AGENT_CHAT_API_KEY'),
    origins = read('AGENT_CHAT_ORIGINS')?.match(/[^\s,]+/g) ?? undefined,
  } = overrides;
  if (!named && !model && !baseURL) return undefined;

  const keyOf = (provider: Provider): string | undefined => read(presetOf(provider).keyVariable);
  const checked = parseOrExplain(
    plainOptions.pick({ provider: true, model: true }),
    { provider: named ?? (baseURL ? 'compatible' : apiKey ? undefined : only(PROVIDERS.filter(keyOf))), model },
    'Set AGENT_CHAT_PROVIDER and AGENT_CHAT_MODEL',
  );
  return { ...overrides, ...checked, baseURL, origins, apiKey: apiKey ?? keyOf(checked.provider) };
}

function only<T>(items: T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}
