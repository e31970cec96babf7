import * as z from 'zod';
import { parseHostPattern, type HostPattern } from '../../policy/hosts.ts';
import { parsePolicy, type PolicyDocument, type Rule } from '../../policy/policy.ts';
import type { Counters } from '../limits/counters.ts';
import { limitsSchema, numeric, resolveLimits, type Limits, type VisitorLimits } from '../limits/limits.ts';
import type { LogEntry } from '../log/log-entry.ts';
import { toolName } from '../protocol/chat-request.ts';
import { presetOf, PROVIDERS, type Provider } from './providers.ts';

export interface Visitor {
  /** Limits count against this, or against the network address without it. */
  id?: string;
  /** Narrows the site's policy for this person: the stricter verdict wins. */
  policy?: PolicyDocument;
  /** Each one named replaces the site's, up or down. */
  limits?: VisitorLimits;
  /** Another model of the same provider. */
  model?: string;
  /** In place of the site's and the page's. */
  instructions?: string;
}

export interface PinnedTool {
  name: string;
  description: string;
  /** JSON Schema. */
  inputSchema: Record<string, unknown>;
  capability?: string;
}

export interface ProxyOptions {
  provider: Provider;
  model: string;
  apiKey?: string;
  baseURL?: string;
  /** The hosts to serve, written like policy keys. Default: the policy's keys. */
  origins?: string[];
  policy?: PolicyDocument;
  /** Replaces the page's instructions. */
  instructions?: string;
  /** The only tools that pass. A bare name lets the page's own definition through. */
  tools?: (PinnedTool | string)[];
  /** More fields for the upstream request, in the provider's own terms. */
  parameters?: Record<string, unknown>;
  limits?: Partial<Limits>;
  /** How many of your own reverse proxies append to `X-Forwarded-For`. Default 0: the header is ignored. */
  trustedProxies?: number;
  /** Serves visitors who cannot be told apart, under one set of limits between them. Default: they are refused. */
  sharedLimits?: boolean;
  /** Says who is asking, without reading the body. Returning nothing or `false` answers 401. */
  authorize?(request: Request): Admitted | Promise<Admitted>;
  /** Where limits are counted. Default: this process's memory. */
  counters?: Counters;
  /** Default: a line of JSON on the console. */
  log?(entry: LogEntry): void;
  /** Puts the text of messages, calls and results in OpenTelemetry's spans. Default: they hold none. */
  traceMessages?: boolean;
  /** Makes the upstream requests. */
  fetch?: typeof fetch;
}

type Admitted = Visitor | boolean | null | undefined;

export const text = z.string().trim().min(1);
const jsonObject = z.record(z.string(), z.unknown());
const callback = z.custom((value) => typeof value === 'function', 'Expected a function');

const pinnedTool = z.strictObject({
  name: toolName,
  description: z.string(),
  inputSchema: jsonObject,
  capability: text.optional(),
});

/** The options that JSON can hold. */
export const plainOptions = z.strictObject({
  provider: z
    .string(`Expected one of ${PROVIDERS.join(', ')}`)
    .trim()
    .toLowerCase()
    .pipe(z.enum(PROVIDERS)),
  model: z.string("Expected the model's name").pipe(text),
  apiKey: z.string().trim().optional(),
  baseURL: z
    .url({ protocol: /^https?$/, error: 'Expected an address that starts with http:// or https://' })
    .optional(),
  origins: z.array(text).optional(),
  policy: jsonObject.optional(),
  instructions: text.optional(),
  tools: z.array(z.union([toolName, pinnedTool])).optional(),
  parameters: jsonObject.optional(),
  limits: limitsSchema.prefault({}),
  trustedProxies: numeric(z.int().nonnegative()).default(0),
  sharedLimits: z.boolean().optional(),
  traceMessages: z.boolean().optional(),
});

const allOptions = plainOptions.extend({
  authorize: callback.optional(),
  counters: z.object({ add: callback }).optional(),
  log: callback.optional(),
  fetch: callback.optional(),
});

export interface Settings extends Omit<ProxyOptions, 'origins' | 'policy'> {
  baseURL: string;
  origins: HostPattern[];
  rules?: Rule[];
  limits: Limits;
  trustedProxies: number;
}

export function parseOrExplain<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  subject: string,
): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Error(`${subject}:\n${z.prettifyError(error)}`);
  return data;
}

/** Throws an error that names the option at fault. */
export function resolveOptions(options: ProxyOptions): Settings {
  const { policy, origins, ...checked } = parseOrExplain(allOptions, options, "The proxy's options are not valid");
  const { provider, apiKey } = checked;
  const preset = presetOf(provider);
  const baseURL = checked.baseURL ?? preset.baseURL;
  if (!baseURL) throw new Error(`The provider "${provider}" needs a baseURL (AGENT_CHAT_BASE_URL).`);
  if (preset.keyVariable && !apiKey && baseURL === preset.baseURL) {
    throw new Error(`The provider "${provider}" needs an apiKey (AGENT_CHAT_API_KEY or ${preset.keyVariable}).`);
  }
  const { authorize, counters, log, fetch } = options;
  return {
    ...checked,
    limits: resolveLimits(checked.limits),
    authorize,
    counters,
    log,
    fetch,
    // People paste the whole address from a provider's examples, and the SDK would add the route again.
    baseURL: baseURL.replace(/(\/(chat\/completions|responses|messages))?\/?$/, ''),
    origins: (origins ?? Object.keys(policy ?? {})).map(parseHostPattern),
    rules: policy && parsePolicy(policy),
  };
}

/** Serves loopback origins when none are named. For servers that only this machine can reach. */
export function withLocalOrigins(options: ProxyOptions): ProxyOptions {
  if (options.origins || options.policy) return options;
  return { ...options, origins: ['localhost:*', '127.0.0.1:*', '[::1]:*'] };
}
