import * as z from 'zod';
import { parsePolicy, rulesForOrigin, type Rule } from '../../policy/policy.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import { parseOrExplain, type Settings } from '../settings/proxy-options.ts';
import type { Policies } from './policies.ts';

/** Strict, because a misspelt `id` or `policy` would otherwise lift a restriction without a sign. */
const visitorSchema = z.strictObject({
  id: z.union([z.string(), z.number(), z.bigint()]).nullish(),
  policy: z.unknown().optional(),
});

/** Asks `authorize` who the visitor is, and gives the policies in force for them on `origin`. */
export async function identify(
  request: Request,
  origin: string,
  { authorize, rules }: Settings,
): Promise<{ id?: string; policies: Policies }> {
  const answer = authorize ? await authorize(request) : true;
  if (!answer) throw new ProxyError('unauthorized', 'Sign in to use the assistant.');
  const visitor = readVisitor(answer === true ? {} : answer);
  const inForce = [rules, visitor.rules];
  return { id: visitor.id, policies: inForce.flatMap((source) => (source ? [rulesForOrigin(source, origin)] : [])) };
}

function readVisitor(answer: unknown): { id?: string; rules?: Rule[] } {
  try {
    // A `Response` or an `Error` has no keys to object to, and is surely meant as a refusal.
    const kind = Object.prototype.toString.call(answer);
    if (kind !== '[object Object]') throw new Error(`authorize must return { id, policy } or a boolean, not ${kind}.`);
    const { id, policy } = parseOrExplain(visitorSchema, answer, 'authorize may return only id and policy');
    return { id: id?.toString(), rules: policy ? parsePolicy(policy) : undefined };
  } catch (cause) {
    const message = "The site's authorize function gave an answer that is not valid. The proxy's log has the cause.";
    throw new ProxyError('misconfigured', message, { status: 500, cause });
  }
}
