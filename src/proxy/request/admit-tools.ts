import { ANSWER_TOOL, BUILT_IN_CAPABILITIES, CAPABILITIES_HEADER, SEARCH_TOOL } from '../../policy/capabilities.ts';
import { LEFT_OUT_TOOL } from '../../policy/left-out-definition.ts';
import { decide } from '../../policy/policy.ts';
import type { Tool } from '../protocol/chat-request.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import type { Settings } from '../settings/proxy-options.ts';
import type { Policies } from './policies.ts';

/** Refuses any tool that is denied or not pinned, and puts pinned definitions in place of the page's. */
export function admitTools(tools: Tool[], headers: Headers, policies: Policies, pins: Settings['tools']): Tool[] {
  const declared = new URLSearchParams(headers.get(CAPABILITIES_HEADER) ?? '');
  return tools.map((tool) => {
    const { name } = tool.function;
    const pin = pins && pins.concat(LEFT_OUT_TOOL).find((pin) => (typeof pin === 'string' ? pin : pin.name) === name);
    if (pins && !pin) throw new ProxyError('forbidden', `The tool "${name}" is not among the proxy's pinned tools.`);

    const definition = typeof pin === 'object' ? pin : undefined;
    const claimed = definition ? undefined : declared.get(name);
    const capability = definition?.capability ?? BUILT_IN_CAPABILITIES.get(name) ?? claimed ?? name;
    const exempt = [ANSWER_TOOL, SEARCH_TOOL, LEFT_OUT_TOOL.name].includes(name);
    if (!exempt && policies.some((rules) => decide(rules, capability).verdict === 'deny')) {
      throw new ProxyError('forbidden', `The proxy's policy does not allow the tool "${name}" here.`);
    }
    if (!definition) return tool;
    return { ...tool, function: { name, description: definition.description, parameters: definition.inputSchema } };
  });
}
