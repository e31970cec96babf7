import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';

export type Source =
  | { kind: 'file'; name: string; path: string }
  | { kind: 'gguf'; name: string; url: string }
  /** A folder of safetensors, which has to be converted. */
  | { kind: 'checkpoint'; name: string; url: string };

export interface Settings {
  source: Source;
  cache: string;
  threads?: number;
  /** 0 takes a free one. */
  port: number;
}

const DEFAULT_NAME = 'SmolLM3-3B';
const DEFAULT_REPOSITORY = `HuggingFaceTB/${DEFAULT_NAME}`;
const HUB_PREFIX = /^(?:hf:|(?:https?:\/\/)?(?:www\.)?(?:huggingface\.co|hf\.co)\/)/i;
const HUB_FILE = /^([^/]+\/[^/]+)\/(?:(?:blob|resolve)\/([^/]+)\/)?([^?#]+\.gguf)(?:[?#].*)?$/i;

const environmentSchema = z.object({
  AGENT_CHAT_LOCAL_MODEL: z.string().optional(),
  AGENT_CHAT_LOCAL_THREADS: z.coerce.number().int().positive().optional(),
  AGENT_CHAT_LOCAL_PORT: z.coerce.number().int().min(0).max(65_535).default(0),
  AGENT_CHAT_LOCAL_CACHE: z.string().optional(),
  XDG_CACHE_HOME: z.string().default(join(homedir(), '.cache')),
  HF_ENDPOINT: z.string().default('https://huggingface.co'),
});

export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  const given = Object.entries(environment).map(([key, text]) => [key, text?.trim() || undefined]);
  const { data, error } = environmentSchema.safeParse(Object.fromEntries(given));
  if (error) throw new Error(`A setting is not valid.\n${z.prettifyError(error)}`);
  return {
    source: toSource(data.AGENT_CHAT_LOCAL_MODEL, data.HF_ENDPOINT.replace(/\/$/, '')),
    cache: toPath(data.AGENT_CHAT_LOCAL_CACHE ?? join(data.XDG_CACHE_HOME, 'agent-chat')),
    threads: data.AGENT_CHAT_LOCAL_THREADS,
    port: data.AGENT_CHAT_LOCAL_PORT,
  };
}

function toSource(model: string | undefined, hub: string): Source {
  if (!model) {
    const url = `${hub}/${DEFAULT_REPOSITORY}/resolve/main`;
    return { kind: 'checkpoint', name: DEFAULT_NAME, url };
  }
  if (!HUB_PREFIX.test(model) && !model.includes('://')) {
    return { kind: 'file', name: nameOf(model), path: toPath(model) };
  }
  const [, repository, revision = 'main', file] = HUB_FILE.exec(model.replace(HUB_PREFIX, '')) ?? [];
  if (!file) {
    throw new Error(
      `AGENT_CHAT_LOCAL_MODEL is "${model}". Give a path, hf:owner/repository/file.gguf, or the address of a .gguf file on huggingface.co.`,
    );
  }
  return { kind: 'gguf', name: nameOf(file), url: `${hub}/${repository}/resolve/${revision}/${file}` };
}

function nameOf(file: string): string {
  return basename(file).replace(/\.gguf$/i, '');
}

/** No shell has expanded a `~` that comes from a .env file. */
function toPath(path: string): string {
  return resolve(path.replace(/^~(?=[/\\])/, homedir));
}
