import { fileURLToPath } from 'node:url';
import { readEnvFiles } from '../../src/proxy/node/env-file.ts';

const ENV_FILE = fileURLToPath(new URL('../../.env', import.meta.url));

/** What is already in the environment wins. */
export function loadEnv(): void {
  for (const [name, value] of Object.entries(readEnvFiles(ENV_FILE))) process.env[name] ??= value;
}
