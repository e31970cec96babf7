import type { Access } from '../../policy/access.ts';
import type { Services } from '../services.ts';
import { capabilityOf } from '../tools/toolbox.ts';

/** Tells the site's developer what to add, for each tool or state that they registered and the allowlist denies. */
export function warnOfDenials({ options, warn }: Services, access: Access): void {
  const { tools = [], states = [] } = options();
  const needs = [
    ...tools.map((tool) => [`Tool "${tool.name}"`, capabilityOf(tool)] as const),
    ...states.map((state) => [`State "${state.name}"`, 'state.read'] as const),
  ];
  for (const [subject, capability] of needs) {
    const { verdict, source } = access.judge(capability);
    if (verdict === 'deny' && source !== 'unreadable') warn(explainDenial(subject, capability, access));
  }
}

function explainDenial(subject: string, capability: string, access: Access): string {
  const { rule, source } = access.judge(capability);
  const place = source === 'endpoint' ? "the endpoint's policy" : 'the "allow" or "ask" attribute, or the policy';
  const advice = rule
    ? `The ${source}'s rule "${rule.capability}" for "${rule.host}" denies it.`
    : `Add "${capability}" to ${place}.`;
  return `${subject} is not allowed on this host. ${advice}`;
}
