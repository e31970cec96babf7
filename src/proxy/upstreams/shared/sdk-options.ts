import type { Settings } from '../../settings/proxy-options.ts';

interface SdkOptions extends Pick<Settings, 'baseURL' | 'fetch'> {
  apiKey: string;
  defaultHeaders?: Record<string, null>;
  maxRetries: number;
  timeout: number;
  logLevel: 'off';
}

/** What both vendors' clients take. Each would otherwise look in the environment for a key meant for another host. */
export function sdkOptions({ apiKey, baseURL, fetch, limits }: Settings): SdkOptions {
  return {
    baseURL,
    fetch,
    apiKey: apiKey || 'none',
    defaultHeaders: apiKey ? undefined : { authorization: null },
    // The browser retries, where the visitor can see it and stop it.
    maxRetries: 0,
    timeout: limits.streamSeconds * 1000,
    logLevel: 'off',
  };
}
