import { decide, strictest, type PolicyDocument, type Rule, type Verdict } from '../../policy/policy.ts';

/** The rules for one origin from each policy in force: the site's, the visitor's, both or neither. */
export type Policies = Rule[][];

/** One document that gives every capability the verdict that `policies` give it together. */
export function policyDocument(policies: Policies, origin: string): PolicyDocument {
  const hosts = new Map<string, Map<string, Verdict>>();
  for (const { host, capability, verdict } of policies.length > 1 ? intersect(policies, origin) : policies.flat()) {
    const verdicts = hosts.get(host) ?? new Map<string, Verdict>();
    // Two keys that differ only in letter case name the same capability, and the stricter one wins.
    const stricter = strictest([{ verdict }, { verdict: verdicts.get(capability) ?? verdict }]);
    hosts.set(host, verdicts.set(capability, stricter.verdict));
  }
  return Object.fromEntries([...hosts].map(([host, verdicts]) => [host, Object.fromEntries(verdicts)]));
}

function intersect(policies: Policies, host: string): Omit<Rule, 'pattern'>[] {
  return policies.flat().flatMap(({ capability }) => {
    const rulings = policies.map((rules) => decide(rules, capability));
    // A capability that one policy does not mention is left out, which denies it. Writing `deny` for a pattern such as
    // `cart.*` would also deny `cart.add`, which both policies may allow.
    return rulings.every(({ rule }) => rule) ? [{ host, capability, verdict: strictest(rulings).verdict }] : [];
  });
}
