import { MAX_STREAM_SECONDS } from '../../limits/limits.ts';
import type { Settings } from '../../settings/proxy-options.ts';

interface SdkOptions extends Pick<Settings, 'baseURL' | 'fetch'> {
  apiKey: string;
  defaultHeaders?: Record<string, null>;
  maxRetries: number;
  timeout: number;
  logLevel: 'off';
}

/** What both vendors' clients take. Each would otherwise look in the environment for a key meant for another host. */
export function sdkOptions({ apiKey, baseURL, fetch }: Settings): SdkOptions {
  return {
    baseURL,
    fetch,
    apiKey: apiKey || 'none',
    defaultHeaders: apiKey ? undefined : { authorization: null },
    // The browser retries, where the visitor can see it and stop it.
    maxRetries: 0,
    // Each request has a deadline of its own, which may be later than the site's.
    timeout: MAX_STREAM_SECONDS * 1000,
    logLevel: 'off',
  };
}
