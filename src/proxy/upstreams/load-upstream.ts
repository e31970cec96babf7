import { presetOf } from '../settings/providers.ts';
import type { Settings } from '../settings/proxy-options.ts';
import { brokeOff, toUpstreamError } from './shared/upstream-error.ts';
import type { Upstream } from './shared/upstream.ts';
import { watchForStalls } from './watch-for-stalls.ts';

const ADAPTERS = {
  chat: () => import('./chat/chat-upstream.ts'),
  responses: () => import('./responses/responses-upstream.ts'),
  anthropic: () => import('./anthropic/anthropic-upstream.ts'),
};

/** Loads the one adapter in use, and gives its failures a form that is the same for every provider. */
export async function loadUpstream(settings: Settings): Promise<Upstream> {
  const { createUpstream } = await ADAPTERS[presetOf(settings.provider).protocol]();
  const upstream = createUpstream(settings);
  return watchForStalls(async (request, quirks, emit, signal) => {
    try {
      await upstream(request, quirks, emit, signal);
    } catch (error) {
      signal.throwIfAborted();
      throw toUpstreamError(error) ?? brokeOff(error);
    }
  }, settings.limits);
}
