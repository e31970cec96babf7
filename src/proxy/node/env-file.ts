import { statSync } from 'node:fs';
import { parse } from 'dotenv';
import { expand } from 'dotenv-expand';
import { readTextFile } from './text-file.ts';

/**
 * The variables in these `.env` files, with names in upper case and `${NAME}` expanded. A later file wins, and one that
 * does not exist is skipped. A line about the proxy that cannot be read throws, and is never passed over.
 */
export function readEnvFiles(...paths: string[]): Record<string, string> {
  const files = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory() === false);
  const parsed = Object.fromEntries(files.flatMap((path) => Object.entries(readEnvFile(path))));
  // A copy, because `expand` writes to the environment that it is given.
  expand({ parsed, processEnv: { ...process.env } as Record<string, string> });
  return Object.fromEntries(Object.entries(parsed).map(([name, value]) => [name.toUpperCase(), value]));
}

function readEnvFile(path: string): Record<string, string> {
  const text = readTextFile(path);
  const faulty = text
    .split(/\r\n?|\n/)
    .findIndex((line) => /^[^#]*agent_chat_/i.test(line) && !Object.keys(parse(line)).length);
  if (faulty >= 0) throw new Error(`Line ${faulty + 1} of ${path} is not NAME=value.`);
  return parse(text);
}
