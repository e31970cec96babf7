import { parsePolicy, rulesForOrigin } from '../../policy/policy.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import type { Settings } from '../settings/proxy-options.ts';
import type { Policies } from './policies.ts';

/** Asks `authorize` who the visitor is, and gives the policies in force for them on `origin`. */
export async function identify(
  request: Request,
  origin: string,
  { authorize, rules }: Settings,
): Promise<{ id?: string; policies: Policies }> {
  const visitor = authorize ? await authorize(request) : true;
  if (!visitor) throw new ProxyError('unauthorized', 'Sign in to use the assistant.');
  const { id, policy } = visitor === true ? {} : visitor;
  const inForce = [rules, policy && parsePolicy(policy)];
  return { id, policies: inForce.flatMap((source) => (source ? [rulesForOrigin(source, origin)] : [])) };
}
