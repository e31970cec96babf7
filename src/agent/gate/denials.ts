import type { Access } from './allowlist.ts';

/** Tells a developer what to add, for something that the site registered and the allowlist denies. */
export function explainDenial(subject: string, capability: string, access: Access): string {
  const { rule, source } = access.judge(capability);
  const place = source === 'endpoint' ? "the endpoint's policy" : 'the "allow" or "ask" attribute, or the policy';
  const advice = rule
    ? `The ${source}'s rule "${rule.capability}" for "${rule.host}" denies it.`
    : `Add "${capability}" to ${place}.`;
  return `${subject} is not allowed on this host. ${advice}`;
}
