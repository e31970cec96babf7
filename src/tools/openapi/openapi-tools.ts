import type { SiteHeaders } from '../../agent/api.ts';
import type { Tool } from '../../agent/tools/tool.ts';
import { breather } from '../../common/breather.ts';
import { messageOf } from '../../common/error-message.ts';
import { METHODS, resolve, type Method, type Operation } from './description.ts';
import { operationTool, type Api } from './operation-tool.ts';
import { readDescription } from './read-description.ts';
import { headersOf } from './send-request.ts';

export interface OperationSummary {
  /** The tool's name, which ends its capability. */
  name: string;
  operationId?: string;
  /** In capitals. */
  method: string;
  path: string;
  tags: string[];
}

export interface OpenApiOptions {
  /** Starts each capability: `api.<name>.<operation>`. */
  name: string;
  /** The address of an OpenAPI 3.0 or 3.1 description, in JSON or YAML. */
  url: string;
  /** Operation ids, tool names and tags to offer, or a test. Default: all. */
  include?: readonly string[] | ((operation: OperationSummary) => boolean);
  /** Sent with each call, and with the request for the description if that goes to the same origin. */
  headers?: SiteHeaders;
  /** Where calls go, in place of the description's `servers`. Without it, only the description's own origin is called. */
  baseUrl?: string;
  /** By tool name: what the model is sent in place of the whole response, which the tool's card gets. */
  toModel?: Record<string, Tool['toModel']>;
}

const MAX_NAME_LENGTH = 64;
const TIMEOUT_MS = 30_000;

/** A tool for each operation of a description. The console says why any other cannot be offered. */
export async function openapiTools({
  name,
  url: address,
  include,
  headers,
  baseUrl,
  toModel,
}: OpenApiOptions): Promise<Tool[]> {
  const url = new URL(address.trim(), globalThis.document?.baseURI);
  const api: Api = { name, url, headers, baseUrl, toModel, description: {} };
  try {
    const isApiOrigin = new URL(baseUrl ?? url, url).origin === url.origin;
    const init = {
      headers: isApiOrigin ? await headersOf(headers) : undefined,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    };
    api.description = await readDescription(await fetch(url, { ...init, redirect: headers ? 'error' : 'follow' }));
  } catch (error) {
    throw new Error(`The OpenAPI description at ${url} could not be read: ${messageOf(error)}.`, { cause: error });
  }

  const tools: Tool[] = [];
  const faults: string[] = [];
  const taken = new Set<string>();
  const breathe = breather();
  const attempt = (subject: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      faults.push(`${subject}: ${messageOf(error)}.`);
    }
  };
  for (const [path, written] of Object.entries(api.description.paths ?? {})) {
    attempt(path, () => {
      const item = resolve(api.description, written) ?? {};
      for (const method of METHODS) {
        const operation = item[method];
        if (!operation) continue;
        const toolName = freeName(method, path, operation, taken);
        const { operationId, tags = [] } = operation;
        const summary = { name: toolName, operationId, method: method.toUpperCase(), path, tags };
        if (!isIncluded(summary, include)) continue;
        attempt(`${summary.method} ${path}`, () =>
          tools.push(operationTool(api, { toolName, path, item, method, operation })),
        );
      }
    });
    await breathe();
  }
  if (faults.length) console.warn(`[agent-chat] These operations of "${name}" are not offered:\n${faults.join('\n')}`);
  return tools;
}

function isIncluded(summary: OperationSummary, include: OpenApiOptions['include']): boolean {
  if (typeof include === 'function') return include(summary);
  return include?.some((wanted) => [summary.name, summary.operationId, ...summary.tags].includes(wanted)) ?? true;
}

/** Capabilities ignore letter case, so names that differ only in that count as the same. */
function freeName(method: Method, path: string, { operationId }: Operation, taken: Set<string>): string {
  const clean = (text: string): string => text.replace(/[^\w-]+/g, '_').replace(/^_+|_+$/g, '');
  const wanted = clean(String(operationId ?? '')) || clean(`${method} ${path}`);
  let name = wanted.slice(0, MAX_NAME_LENGTH);
  for (let count = 2; taken.has(name.toLowerCase()); count++) {
    name = `${wanted.slice(0, MAX_NAME_LENGTH - `_${count}`.length)}_${count}`;
  }
  taken.add(name.toLowerCase());
  return name;
}
