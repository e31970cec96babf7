import { accessFrom, type Access } from '../../policy/access.ts';
import { parsePolicy, rulesForOrigin, type Rule } from '../../policy/policy.ts';
import { RUN_HEADER } from '../../policy/wire.ts';
import { loadExtras } from '../load-extras.ts';
import type { AgentOptions } from '../api.ts';
import { endpointPolicyUrl, originOf, requestPolicy } from '../policy-request.ts';
import { messageOf } from '../../common/error-message.ts';

/** A fetched policy is trusted this long, so that withdrawing a capability reaches pages that stay open. */
const FRESH_MS = 60_000;
const RETRY_MS = 1000;
const ENDPOINT_ADVICE = ' For cookies, set credentials="include". If it has no policy, set endpoint-policy="off".';

/** Fetches and joins the two sources of policy. Whatever goes wrong, it allows nothing. */
export class Allowlist {
  readonly #options: () => AgentOptions;
  readonly #warn: (message: string) => void;
  readonly #fetched = new Map<string, { document: Promise<unknown>; at: number; lifeMs: number }>();
  /** The policy addresses whose answer asked for each run's ids. */
  readonly #takingRunIds = new Set<string | undefined>();

  constructor(options: () => AgentOptions, warn: (message: string) => void) {
    this.#options = options;
    this.#warn = warn;
  }

  async access(): Promise<Access> {
    const options = this.#options();
    const { policy, allow, ask } = options;
    const origin = originOf(options);
    const endpoint = endpointPolicyUrl(options);
    const sources = new Map<string, Rule[]>();
    try {
      const [document, served] = await Promise.all([
        typeof policy === 'string' ? this.#fetch(policy) : policy,
        endpoint ? this.#fetch(endpoint, true) : undefined,
      ]);
      if (options !== this.#options()) return this.access();
      const page = [listed(origin, allow, 'allow'), listed(origin, ask, 'ask'), policy == null ? undefined : document];
      const rulesOf = (documents: unknown[]): Rule[] => rulesForOrigin(documents.flatMap(parsePolicy), origin);
      const given = page.filter((part) => part !== undefined);
      if (given.length) sources.set('page', rulesOf(given));
      if (served !== undefined) sources.set('endpoint', rulesOf([served]));
    } catch (error) {
      this.#warn(`No tool will run, because the policy could not be read. ${messageOf(error)}`);
      sources.set('unreadable', []);
    }
    return { ...accessFrom(sources), endpointTakesRunIds: this.#takingRunIds.has(endpoint) };
  }

  #fetch(url: string, fromEndpoint = false): Promise<unknown> {
    const known = this.#fetched.get(url);
    // A clock that was set back must not keep a withdrawn capability alive.
    if (known && Math.abs(Date.now() - known.at) < known.lifeMs) return known.document;
    const fetched = { document: this.#download(url, fromEndpoint), at: Date.now(), lifeMs: FRESH_MS };
    fetched.document.catch(() => Object.assign(fetched, { at: Date.now(), lifeMs: RETRY_MS }));
    this.#fetched.set(url, fetched);
    return fetched.document;
  }

  async #download(url: string, fromEndpoint: boolean): Promise<unknown> {
    // The site's credentials are for its endpoint alone.
    const get = (): Promise<Response> => requestPolicy(url, fromEndpoint ? this.#options() : {});
    try {
      let response = await get();
      if (response.status === 401) response = await get();
      if (response.headers.has(RUN_HEADER)) this.#takingRunIds.add(url);
      if (fromEndpoint && [204, 404].includes(response.status)) return;
      if (!response.ok) throw new Error(`status ${response.status}`);
      const text = await response.text();
      const document: unknown = JSON.parse(text);
      // Parsing drops a repeated key, and with it the rules under its first use.
      const hasLostKeys = text.split(/"\s*:/).length !== JSON.stringify(document).split('":').length;
      return hasLostKeys ? (await loadExtras()).parsePolicyText(text) : document;
    } catch (error) {
      const advice = fromEndpoint ? ENDPOINT_ADVICE : '';
      throw new Error(`GET ${url} failed (${messageOf(error)}).${advice}`, { cause: error });
    }
  }
}

/** An `allow` or `ask` list, as a policy document for this origin. */
function listed(origin: string, list: string | undefined, verdict: string): unknown {
  if (list == null) return;
  return { [origin]: Object.fromEntries((list.match(/[^\s,]+/g) ?? []).map((capability) => [capability, verdict])) };
}
