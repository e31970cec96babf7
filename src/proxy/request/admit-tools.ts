import { ANSWER_TOOL, BUILT_IN_CAPABILITIES, CAPABILITIES_HEADER, SEARCH_TOOL } from '../../policy/capabilities.ts';
import { decide, strictest, type PolicyDocument, type Rule, type Verdict } from '../../policy/policy.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import type { Settings } from '../settings/proxy-options.ts';
import type { Tool } from '../protocol/chat-request.ts';

/** The rules for one origin from each policy in force: the site's, the visitor's, both or neither. */
export type Policies = Rule[][];

/** One document that gives every capability the verdict that `policies` give it together. */
export function policyDocument(policies: Policies, origin: string): PolicyDocument {
  const hosts = new Map<string, Map<string, Verdict>>();
  for (const { host, capability, verdict } of policies.length > 1 ? intersect(policies, origin) : policies.flat()) {
    const verdicts = hosts.get(host) ?? new Map<string, Verdict>();
    // Keys that differ only in letter case meet here.
    const stricter = strictest([{ verdict }, { verdict: verdicts.get(capability) ?? verdict }]);
    hosts.set(host, verdicts.set(capability, stricter.verdict));
  }
  return Object.fromEntries([...hosts].map(([host, verdicts]) => [host, Object.fromEntries(verdicts)]));
}

function intersect(policies: Policies, host: string): Omit<Rule, 'pattern'>[] {
  return policies.flat().flatMap(({ capability }) => {
    const rulings = policies.map((rules) => decide(rules, capability));
    // Where a policy is silent the document must be too: a written `deny` would also beat the narrower rules under it.
    return rulings.every(({ rule }) => rule) ? [{ host, capability, verdict: strictest(rulings).verdict }] : [];
  });
}

/** Refuses any tool that is denied or not pinned, and puts pinned definitions in place of the page's. */
export function admitTools(tools: Tool[], headers: Headers, policies: Policies, pins: Settings['tools']): Tool[] {
  const declared = new URLSearchParams(headers.get(CAPABILITIES_HEADER) ?? '');
  return tools.map((tool) => {
    const { name } = tool.function;
    const pin = pins?.find((pin) => (typeof pin === 'string' ? pin : pin.name) === name);
    if (pins && !pin) throw new ProxyError('forbidden', `The tool "${name}" is not among the proxy's pinned tools.`);

    const definition = typeof pin === 'object' ? pin : undefined;
    const claimed = definition ? undefined : declared.get(name);
    const capability = definition?.capability ?? BUILT_IN_CAPABILITIES.get(name) ?? claimed ?? name;
    const exempt = name === ANSWER_TOOL || name === SEARCH_TOOL;
    if (!exempt && policies.some((rules) => decide(rules, capability).verdict === 'deny')) {
      throw new ProxyError('forbidden', `The proxy's policy does not allow the tool "${name}" here.`);
    }
    if (!definition) return tool;
    return { ...tool, function: { name, description: definition.description, parameters: definition.inputSchema } };
  });
}
