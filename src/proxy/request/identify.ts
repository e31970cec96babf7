import * as z from 'zod';
import { parsePolicy, rulesForOrigin, type Rule } from '../../policy/policy.ts';
import { limitsSchema, resolveLimits, type Limits } from '../limits/limits.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import { parseOrExplain, text, type Settings } from '../settings/proxy-options.ts';
import type { Policies } from './policies.ts';

/** Strict, because a misspelt key would otherwise lift a restriction without a sign. */
const visitorSchema = z.strictObject({
  id: z.union([z.string(), z.number(), z.bigint()]).nullish(),
  policy: z.unknown().optional(),
  limits: z.record(z.string(), z.unknown()).nullish(),
  model: text.nullish(),
  instructions: z.string().trim().nullish(),
});

const KEYS = 'id, policy, limits, model and instructions';

interface Identity {
  id?: string;
  /** The site's, with the visitor's own limits, model and instructions in their place. */
  settings: Settings;
}

/** Asks `authorize` who the visitor is, and gives the settings and policies in force for them on `origin`. */
export async function identify(
  request: Request,
  origin: string,
  site: Settings,
): Promise<Identity & { policies: Policies }> {
  const { authorize } = site;
  const answer = authorize ? await authorize(request) : true;
  if (!answer) throw new ProxyError('unauthorized', 'Sign in to use the assistant.');
  const { id, rules, settings = site } = answer === true ? {} : readVisitor(answer, site);
  const policies = [site.rules, rules].flatMap((source) => (source ? [rulesForOrigin(source, origin)] : []));
  return { id, policies, settings };
}

function readVisitor(answer: unknown, site: Settings): Identity & { rules?: Rule[] } {
  try {
    // A `Response` or an `Error` has no keys to object to, and is surely meant as a refusal.
    const kind = Object.prototype.toString.call(answer);
    if (kind !== '[object Object]') throw new Error(`authorize must return a plain object or a boolean, not ${kind}.`);
    const visitor = parseOrExplain(visitorSchema, answer, `authorize may return only ${KEYS}`);
    const settings = {
      ...site,
      limits: visitor.limits ? withVisitorLimits(site.limits, visitor.limits) : site.limits,
      model: visitor.model ?? site.model,
      instructions: visitor.instructions || site.instructions,
    };
    return { id: visitor.id?.toString(), rules: visitor.policy ? parsePolicy(visitor.policy) : undefined, settings };
  } catch (cause) {
    const message = "The site's authorize function gave an answer that is not valid. The proxy's log has the cause.";
    throw new ProxyError('misconfigured', message, { status: 500, cause });
  }
}

function withVisitorLimits(site: Limits, given: Record<string, unknown>): Limits {
  const own = Object.fromEntries(Object.entries(given).filter(([, value]) => value != null));
  if ('tokensPerDay' in own) {
    throw new Error("limits.tokensPerDay is the whole site's. For one visitor, return visitorTokensPerDay.");
  }
  if ('bodyBytesAtOnce' in own) {
    throw new Error("limits.bodyBytesAtOnce is the whole process's. For one visitor, return bodyBytes.");
  }
  const limits = resolveLimits(parseOrExplain(limitsSchema, { ...site, ...own }, "authorize's limits are not valid"));
  // Such a request could never find room, and would be told to try again for ever.
  if (limits.bodyBytes > Math.max(site.bodyBytes, site.bodyBytesAtOnce / 2)) {
    throw new Error("A visitor's limits.bodyBytes may be half of the site's bodyBytesAtOnce at most. Raise that too.");
  }
  return limits;
}
