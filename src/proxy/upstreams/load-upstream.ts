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

/** More than any site has plans. It bounds memory if `authorize` lets visitors name their model. */
const MODELS_KEPT = 100;

/** Gives the upstream for one visitor's model and limits. */
export type Upstreams = (settings: Settings) => Upstream;

/** Loads the one adapter in use, and gives its failures a form that is the same for every provider. */
export async function loadUpstreams(site: Settings): Promise<Upstreams> {
  const { createUpstream } = await ADAPTERS[presetOf(site.provider).protocol]();
  const byModel = new Map<string, Upstream>();

  return ({ model, limits }) => {
    const upstream = byModel.get(model) ?? createUpstream({ ...site, model });
    if (byModel.size < MODELS_KEPT) byModel.set(model, upstream);
    return watchForStalls(async (request, quirks, emit, signal) => {
      try {
        await upstream(request, quirks, emit, signal);
      } catch (error) {
        signal.throwIfAborted();
        throw toUpstreamError(error) ?? brokeOff(error);
      }
    }, limits);
  };
}
