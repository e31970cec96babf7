import { join } from 'node:path';
import type { Plugin, PreviewServer, ViteDevServer } from 'vite';
import { optionsFromEnv } from './proxy/settings/env.ts';
import { createProxy } from './proxy/handler.ts';
import { readEnvFiles } from './proxy/node/env-file.ts';
import { toNodeListener } from './proxy/node/node-listener.ts';
import { withLocalOrigins, type ProxyOptions } from './proxy/settings/proxy-options.ts';

export interface AgentChatPluginOptions extends Partial<ProxyOptions> {
  /** Default: `/api/agent`. */
  path?: string;
}

/** Mounts the proxy in Vite's dev and preview servers. What is not given here comes from the environment and `.env`. */
export function agentChat({ path = '/api/agent', ...overrides }: AgentChatPluginOptions = {}): Plugin {
  function mount({ config, middlewares }: ViteDevServer | PreviewServer): void {
    const { envDir, mode } = config;
    // Vite's own `loadEnv` reads these same files, but loses variables to a byte-order mark or another encoding.
    const names = ['.env', '.env.local', `.env.${mode}`, `.env.${mode}.local`];
    const fromFiles = envDir ? readEnvFiles(...names.map((name) => join(envDir, name))) : {};
    const options = optionsFromEnv({ ...fromFiles, ...process.env }, overrides);
    if (options) middlewares.use(path, toNodeListener(createProxy(withLocalOrigins(options))));
    else config.logger.warn(`Nothing answers at ${path}: set AGENT_CHAT_PROVIDER and AGENT_CHAT_MODEL.`);
  }
  return { name: 'agent-chat', configureServer: mount, configurePreviewServer: mount };
}
