import { createAgent } from 'agent-chat-element/agent';
import type { launchModel } from '../model/launch.ts';
import { INSTRUCTIONS, SHOP_CAPABILITIES, tools } from '../shop/tools.ts';

/**
 * Has the small model read the shop's instructions and tools before it counts as ready. They are most of every
 * prompt and take it about ten seconds, which the first visitor would otherwise spend waiting.
 */
export function primed(launch: typeof launchModel): typeof launchModel {
  return async ({ onStatus, signal } = {}) => {
    const running = await launch({ signal, onStatus: (status) => status.state !== 'ready' && onStatus?.(status) });
    onStatus?.({ state: 'loading', message: `${running.model} is reading the shop’s tools` });
    const agent = createAgent({
      endpoint: running.baseURL,
      endpointPolicy: 'off',
      instructions: INSTRUCTIONS,
      tools,
      allow: SHOP_CAPABILITIES,
      maxSteps: 1,
      hooks: { beforeRequest: (request) => ({ ...request, max_tokens: 1 }), beforeCall: () => false },
    });
    const { error } = await agent.send('.', { signal });
    agent.close();
    // One token is too few for a reply, so only that error is expected.
    if (error && error.code !== 'empty_reply') throw new Error(`${running.model} does not answer: ${error.message}`);
    onStatus?.({ state: 'ready', message: `${running.model} is ready`, ...running });
    return running;
  };
}
