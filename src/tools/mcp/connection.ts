import {
  Client,
  isSpecType,
  ProtocolError,
  SdkHttpError,
  specTypeSchemas,
  StreamableHTTPClientTransport,
  type CallToolResult,
  type Tool as Definition,
} from '@modelcontextprotocol/client';
import type { SiteHeaders } from '../../agent/api.ts';
import { ToolError } from '../../agent/tool.ts';
import { asData } from './foreign.ts';

/** A run waits for connecting and listing, so they get little time. Calls are timed by the gate. */
const SETUP = { timeout: 5000 };
const MAX_PAGES = 64;

export interface ConnectionOptions {
  url: string | URL;
  headers?: SiteHeaders;
  onToolsChanged(): void;
  /** The session may be gone, so later requests should use a new connection. */
  onLost(): void;
}

export interface Connection {
  listTools(warn: (problem: string) => void): Promise<Definition[]>;
  callTool(definition: Definition, args: Record<string, unknown>, signal: AbortSignal): Promise<string>;
  close(): Promise<void>;
}

export async function openConnection({ url, headers, onToolsChanged, onLost }: ConnectionOptions): Promise<Connection> {
  const client = new Client(
    { name: 'agent-chat-element', version: '1' },
    {
      versionNegotiation: { mode: 'auto' },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: onToolsChanged } },
    },
  );
  const transport = new StreamableHTTPClientTransport(new URL(url, globalThis.document?.baseURI), {
    async fetch(address, init) {
      const all = new Headers(typeof headers === 'function' ? await headers() : headers);
      new Headers(init?.headers).forEach((value, name) => all.set(name, value));
      return fetch(address, { ...init, headers: all, redirect: 'error' });
    },
  });
  await client.connect(transport, SETUP);

  let inFlight = 0;
  let lost = false;
  /** Gives the connection up after a fault in transport, but lets its other requests finish first. */
  async function watch<Result>(request: Promise<Result>, signal?: AbortSignal): Promise<Result> {
    inFlight++;
    try {
      return await request;
    } catch (error) {
      lost ||= !(error instanceof ProtocolError) && !signal?.aborted;
      if (lost) onLost();
      throw error;
    } finally {
      if (!--inFlight && lost) void client.close();
    }
  }

  return {
    // The SDK's `listTools` rejects the whole list if one tool is malformed.
    async listTools(warn) {
      const listed: unknown[] = [];
      let cursor: string | undefined;
      for (let pages = 0; !pages || cursor; pages++) {
        if (pages === MAX_PAGES) throw new Error(`The list has more than ${MAX_PAGES} pages.`);
        const request = { method: 'tools/list', params: { cursor } };
        const page = await watch(client.request(request, specTypeSchemas.PaginatedResult, SETUP));
        listed.push(page.tools);
        cursor = page.nextCursor;
      }
      return listed.flat().filter((tool): tool is Definition => {
        if (isSpecType.Tool(tool)) return true;
        warn(`left out a tool. "${(tool as Partial<Definition> | null)?.name}" is not a valid MCP tool.`);
        return false;
      });
    },
    async callTool(toolDefinition, args, signal) {
      const call = client.callTool({ name: toolDefinition.name, arguments: args }, { signal, toolDefinition });
      const result = await watch(call, signal).catch((error: Error) => {
        const answered = error instanceof ProtocolError || (error instanceof SdkHttpError && error.status < 500);
        if (answered || signal.aborted) throw new Error(asData(error.message));
        throw new ToolError('outcome_unknown', 'The server did not answer, so the call may or may not have run.');
      });
      if (result.isError) throw new Error(asData(toText(result)));
      return asData(toText(result));
    },
    close: () => client.close(),
  };
}

/** A tool result on our wire is text, so other content is named and not sent. */
function toText({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource_link') return `${part.name}: ${part.uri}`;
    return part.type === 'resource' && 'text' in part.resource ? part.resource.text : `[${part.type} left out]`;
  });
  // Servers are meant to repeat structured content as text, but some give only a caption.
  const structured = JSON.stringify(structuredContent);
  const repeated = parts.some((part) => part.replace(/\s/g, '') === structured?.replace(/\s/g, ''));
  return (structured && !repeated ? [...parts, structured] : parts).join('\n');
}
