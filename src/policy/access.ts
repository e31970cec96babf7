import { covers, decide, strictest, type Rule, type Ruling } from './policy.ts';

/** What the page's and the endpoint's policies together allow on this origin. */
export interface Access {
  /** The endpoint asked to be told which run each request belongs to. */
  endpointTakesRunIds?: boolean;
  judge(capability: string): Ruling & { source?: string };
  /** Whether anything in a family such as `webmcp` could be allowed, and so is worth loading. */
  reaches(family: string): boolean;
  /** Whether any source has a rule for this very capability, as opposed to a wildcard. */
  names(capability: string): boolean;
  endpointHasPolicy: boolean;
}

/** Joins each source's rules for one origin. The strictest source wins, and with no source nothing is allowed. */
export function accessFrom(sources: ReadonlyMap<string, readonly Rule[]>): Access {
  return {
    judge: (capability) => strictest([...sources].map(([source, rules]) => ({ ...decide(rules, capability), source }))),
    reaches: (family) =>
      sources.size > 0 &&
      [...sources.values()].every((rules) =>
        rules.some(
          ({ capability, verdict }) =>
            verdict !== 'deny' && (capability.startsWith(`${family}.`) || covers(capability, `${family}.`)),
        ),
      ),
    names: (capability) => [...sources.values()].flat().some((rule) => rule.capability === capability),
    endpointHasPolicy: sources.has('endpoint'),
  };
}
