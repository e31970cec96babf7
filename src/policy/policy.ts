import { hostSpecificity, matchesOrigin, parseHostPattern, type HostPattern } from './hosts.ts';

export type Verdict = 'allow' | 'ask' | 'deny';

/** Host pattern → capability pattern → verdict, as a site writes it. */
export type PolicyDocument = Record<string, Record<string, Verdict>>;

export interface Rule {
  /** The host pattern as written. */
  host: string;
  pattern: HostPattern;
  /** A capability in lower case, `prefix.*` or `*`. */
  capability: string;
  verdict: Verdict;
}

export interface Ruling {
  verdict: Verdict;
  /** Absent when no rule matched. */
  rule?: Rule;
}

/** From the most lenient to the strictest. */
const VERDICTS: readonly Verdict[] = ['allow', 'ask', 'deny'];
const CAPABILITY_PATTERN = /^(\*|[\w-]+(\.[\w-]+)*(\.\*)?)$/;

/** Throws an error that names the key at fault. */
export function parsePolicy(document: unknown): Rule[] {
  return entriesOf(document, 'A policy').flatMap(([host, capabilities]) => {
    const pattern = parseHostPattern(host);
    return entriesOf(capabilities, `The policy for "${host}"`).map(([name, value]) => {
      const capability = name.trim().toLowerCase();
      const verdict = VERDICTS.find((known) => typeof value === 'string' && known === value.trim().toLowerCase());
      if (!CAPABILITY_PATTERN.test(capability)) {
        throw new Error(`"${name}" is not a capability. Write one like "add_to_cart", "cart.*" or "*".`);
      }
      if (!verdict) {
        throw new Error(`"${name}" on "${host}" must be "allow", "ask" or "deny", not ${JSON.stringify(value)}.`);
      }
      return { host, pattern, capability, verdict };
    });
  });
}

export function rulesForOrigin(rules: readonly Rule[], origin: string): Rule[] {
  return rules.filter(({ pattern }) => matchesOrigin(pattern, origin));
}

/**
 * Judges a capability by one source's rules for one origin. `deny` wins; otherwise the most specific rule does.
 * Where one rule has the narrower host and another the narrower capability, the stricter of them wins.
 */
export function decide(rules: readonly Rule[], capability: string): Ruling {
  const matching = rules.filter((rule) => covers(rule.capability, capability.toLowerCase()));
  const standing = matching.filter(
    (rule) => rule.verdict === 'deny' || !matching.some((other) => overrides(other, rule)),
  );
  return strictest(standing.map((rule) => ({ verdict: rule.verdict, rule })));
}

/** With no rulings at all, nothing is allowed. */
export function strictest<T extends Ruling>(rulings: readonly T[]): T | Ruling {
  const [first] = rulings.toSorted((a, b) => VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict));
  return first ?? { verdict: 'deny' };
}

export function covers(pattern: string, capability: string): boolean {
  return pattern.endsWith('*') ? capability.startsWith(pattern.slice(0, -1)) : pattern === capability;
}

function overrides(rule: Rule, other: Rule): boolean {
  const host = hostSpecificity(rule.pattern) - hostSpecificity(other.pattern);
  const capability = capabilitySpecificity(rule) - capabilitySpecificity(other);
  return host >= 0 && capability >= 0 && host + capability > 0;
}

function capabilitySpecificity({ capability }: Rule): number {
  return capability.endsWith('*') ? capability.length : Number.MAX_SAFE_INTEGER / 2;
}

function entriesOf(value: unknown, subject: string): [string, unknown][] {
  if (typeof value !== 'object' || !value || Array.isArray(value)) throw new Error(`${subject} must be an object.`);
  return Object.entries(value);
}
