import { parseArgs } from 'node:util';
import * as z from 'zod';
import { messageOf } from '../../common/error-message.ts';
import { parseUniqueKeys } from '../../common/unique-keys.ts';
import { parsePolicyText } from '../../policy/policy-text.ts';
import { numeric } from '../limits/limits.ts';
import { readTextFile } from '../node/text-file.ts';
import { optionsFromEnv, type Environment } from '../settings/env.ts';
import { PROVIDERS } from '../settings/providers.ts';
import { parseOrExplain, plainOptions, withLocalOrigins, type ProxyOptions } from '../settings/proxy-options.ts';
import { loadAuthorize } from './authorize-module.ts';

export const HELP = `Usage: agent-chat-proxy [options]

Serves the proxy at /api/agent, the widget at /agent-chat/agent-chat.js and a health check at /health.

  --provider <name>        ${PROVIDERS.slice(0, 7).join(', ')},
                           ${PROVIDERS.slice(7).join(', ')} (AGENT_CHAT_PROVIDER)
  --model <name>           The one model that visitors get (AGENT_CHAT_MODEL)
  --base-url <url>         The provider's address (AGENT_CHAT_BASE_URL)
  --origin <host>          A site to serve; may be repeated (AGENT_CHAT_ORIGINS)
  --policy <file>          A policy document; its hosts are the default origins
  --config <file>          JSON with these settings, and limits, instructions, tools and parameters
  --host <address>         Default 127.0.0.1
  --port <number>          Default 8787 (PORT)
  --trusted-proxies <n>    How many of your reverse proxies append to X-Forwarded-For; default 0
  --shared-limits          Serve visitors who cannot be told apart, under one set of limits
  --redis <url>            Share limits between instances (AGENT_CHAT_REDIS_URL)
  --authorize <module>     A module that exports authorize(request), which says who a visitor is
  --history <url|folder>   Serve each account's threads at /api/history, from PostgreSQL or an
                           embedded database; needs --authorize (AGENT_CHAT_HISTORY)
  -h, --help               Show this text

The key comes from AGENT_CHAT_API_KEY or the provider's usual variable, such as OPENAI_API_KEY.
Flags win over the config file, and the config file over the environment.`;

const FLAGS = {
  provider: { type: 'string' },
  model: { type: 'string' },
  'base-url': { type: 'string' },
  origin: { type: 'string', multiple: true },
  policy: { type: 'string' },
  config: { type: 'string' },
  host: { type: 'string' },
  port: { type: 'string' },
  'trusted-proxies': { type: 'string' },
  'shared-limits': { type: 'boolean' },
  redis: { type: 'string' },
  authorize: { type: 'string' },
  history: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

const LOOPBACK = ['127.0.0.1', '::1', 'localhost'];

const serverOptions = z.object({
  host: z.string().trim().toLowerCase().min(1).default('127.0.0.1'),
  port: numeric(z.int().min(0).max(65_535)).default(8787),
  redis: z
    .url({ protocol: /^rediss?$/, error: 'Expected an address that starts with redis:// or rediss://' })
    .optional(),
  authorize: z.string().trim().min(1).optional(),
  history: z.string().trim().min(1).optional(),
  /** These two are checked by the history's handler. */
  historyLimits: z.unknown().optional(),
  retentionDays: z.unknown().optional(),
  shutdownSeconds: numeric(z.number().min(0).max(86_400)).default(25),
});

const allSettings = plainOptions.partial({ provider: true, model: true }).extend(serverOptions.shape);

export interface Config extends Pick<z.output<typeof serverOptions>, 'host' | 'port' | 'redis' | 'shutdownSeconds'> {
  proxy: ProxyOptions;
  history?: { database: string; limits?: unknown; retentionDays?: unknown };
}

/** Throws an error that names the flag, file or setting at fault. */
export async function readConfig(args: string[], env: Environment): Promise<Config | 'help'> {
  const { values: flags } = parseArgs({ args, options: FLAGS });
  if (flags.help) return 'help';

  const file = flags.config ? readJson(flags.config, parseUniqueKeys) : {};
  parseOrExplain(allSettings, file, `${flags.config} is not valid`);
  const fromEnv = {
    port: toNumber(env.PORT),
    redis: env.AGENT_CHAT_REDIS_URL || undefined,
    history: env.AGENT_CHAT_HISTORY?.trim() || undefined,
  };
  const fromFlags = {
    provider: flags.provider,
    model: flags.model,
    baseURL: flags['base-url'],
    origins: flags.origin?.flatMap((list) => list.match(/[^\s,]+/g) ?? []),
    policy: flags.policy && readJson(flags.policy, parsePolicyText),
    host: flags.host,
    port: toNumber(flags.port),
    trustedProxies: toNumber(flags['trusted-proxies']),
    sharedLimits: flags['shared-limits'],
    redis: flags.redis,
    authorize: flags.authorize,
    history: flags.history,
  };
  const given = [fromEnv, file, fromFlags].flatMap(Object.entries).filter(([, value]) => value !== undefined);
  const merged = parseOrExplain(allSettings, Object.fromEntries(given), 'The settings are not valid');
  const { host, port, redis, shutdownSeconds, authorize, history, historyLimits, retentionDays, ...overrides } = merged;
  if (history && !authorize) {
    throw new Error('History needs to know whose it is. Name a module that exports authorize, with --authorize.');
  }

  const options = optionsFromEnv(env, overrides as Partial<ProxyOptions>);
  if (!options) throw new Error('Name a provider and a model, with --provider and --model. See --help.');
  // Behind a reverse proxy, loopback is public too.
  const proxy = LOOPBACK.includes(host) && !options.trustedProxies ? withLocalOrigins(options) : options;
  if (!proxy.origins && !proxy.policy) throw new Error('Name the sites to serve, with --origin or --policy.');
  if (authorize) proxy.authorize = await loadAuthorize(authorize);
  const config = { host, port, redis, shutdownSeconds, proxy };
  return history ? { ...config, history: { database: history, limits: historyLimits, retentionDays } } : config;
}

function toNumber(text: string | undefined): number | undefined {
  return text?.trim() ? Number(text) : undefined;
}

/** `parse` must refuse a repeated key, where `JSON.parse` would drop the first without a word. */
function readJson(path: string, parse: (text: string) => unknown): object {
  const text = readTextFile(path).trim();
  try {
    return parse(text) as object;
  } catch (error) {
    throw new Error(`${path} is not valid${error instanceof SyntaxError ? ' JSON' : ''}: ${messageOf(error)}`);
  }
}
