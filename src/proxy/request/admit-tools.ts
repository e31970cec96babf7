import { ANSWER_TOOL, BUILT_IN_CAPABILITIES, CAPABILITIES_HEADER, SEARCH_TOOL } from '../../policy/capabilities.ts';
import { LEFT_OUT_TOOL } from '../../policy/left-out-definition.ts';
import { decide } from '../../policy/policy.ts';
import { canMeetChoice, type ChatRequest, type Tool } from '../protocol/chat-request.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import type { PinnedTool, Settings } from '../settings/proxy-options.ts';
import type { Policies } from './policies.ts';

/**
 * Leaves out tools that are not pinned, which a page may gain at any time. Only a request that demands one is refused.
 */
export function withPinnedOnly(
  request: ChatRequest,
  pins: Settings['tools'],
  warn: (warning: string) => void,
): ChatRequest {
  const unlisted = request.tools.filter((tool) => pins && !pinOf(tool, pins));
  if (!unlisted.length) return request;
  const names = unlisted.map((tool) => tool.function.name).join(', ');
  const tools = request.tools.filter((tool) => !unlisted.includes(tool));
  if (!canMeetChoice({ ...request, tools })) {
    throw new ProxyError(
      'forbidden',
      `A call is required, but these are not among the proxy's pinned tools: ${names}.`,
    );
  }
  warn(`Left out, because they are not among the pinned tools: ${names}.`);
  return { ...request, tools, tool_choice: tools.length ? request.tool_choice : undefined };
}

/** Refuses any tool that is denied, and puts pinned definitions in place of the page's. */
export function admitTools(tools: Tool[], headers: Headers, policies: Policies, pins: Settings['tools']): Tool[] {
  const declared = new URLSearchParams(headers.get(CAPABILITIES_HEADER) ?? '');
  return tools.map((tool) => {
    const { name } = tool.function;
    const pin = pinOf(tool, pins);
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

function pinOf({ function: { name } }: Tool, pins: Settings['tools']): PinnedTool | string | undefined {
  return pins?.concat(LEFT_OUT_TOOL).find((pin) => (typeof pin === 'string' ? pin : pin.name) === name);
}
