import type { Settings } from '../options.ts';
import { presetOf } from '../providers.ts';
import { brokeOff, toUpstreamError } from './failure.ts';
import type { Upstream } from './upstream.ts';

const ADAPTERS = {
  chat: () => import('./chat.ts'),
  responses: () => import('./responses.ts'),
  anthropic: () => import('./anthropic.ts'),
};

/** Loads the one adapter in use, and gives its failures a form that is the same for every provider. */
export async function loadUpstream(settings: Settings): Promise<Upstream> {
  const { createUpstream } = await ADAPTERS[presetOf(settings.provider).protocol]();
  const upstream = createUpstream(settings);
  return async (request, quirks, emit, signal) => {
    try {
      await upstream(request, quirks, emit, signal);
    } catch (error) {
      signal.throwIfAborted();
      throw toUpstreamError(error) ?? brokeOff(error);
    }
  };
}
