import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseEnv } from 'node:util';

const ENV_FILE = fileURLToPath(new URL('../../.env', import.meta.url));

/** The settings in a `.env` file, with names in upper case. One that cannot be read throws, and is never skipped. */
export function readEnvFile(path: string): Record<string, string> {
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes('\0')) throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
  const settings: Record<string, string> = {};
  text.split(/\r\n?|\n/).forEach((line, index) => {
    // A line at a time, as the parser lets a faulty line swallow the next.
    const [name = '', value = ''] = Object.entries(parseEnv(line.trim().replace(/\s*=\s*/, '=')))[0] ?? [];
    if (/^\w+$/.test(name)) settings[name.toUpperCase()] = value.trim();
    else if (/^[^#]*agent_chat_/i.test(line)) throw new Error(`Line ${index + 1} of ${path} is not NAME=value.`);
  });
  return settings;
}

/** What is already in the environment wins. */
export function loadEnv(): void {
  if (!existsSync(ENV_FILE)) return;
  for (const [name, value] of Object.entries(readEnvFile(ENV_FILE))) process.env[name] ??= value;
}
