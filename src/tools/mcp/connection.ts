import {
  Client,
  isSpecType,
  ProtocolError,
  ProtocolErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type CallToolResult,
  type Tool as Definition,
} from '@modelcontextprotocol/client';
import type { SiteHeaders } from '../../agent/api.ts';
import { ToolError } from '../../agent/tools/tool.ts';
import { asData } from './foreign.ts';

/** A run waits for connecting and listing, so they get little time. Calls are timed by the gate. */
const SETUP = { timeout: 5000 };

/** How the official server libraries say that a tool ran, but that its result does not fit its own schema. */
const BAD_OUTPUT = /^(MCP error -?\d+: )?Output validation error/;

export interface ConnectionOptions {
  url: string | URL;
  headers?: SiteHeaders;
  credentials?: RequestCredentials;
  onToolsChanged(): void;
  onInvalidTool(name: unknown): void;
  /** The session may be gone, so later requests should use a new connection. */
  onLost(): void;
}

export interface Connection {
  listTools(): Promise<Definition[]>;
  callTool(definition: Definition, args: Record<string, unknown>, signal: AbortSignal): Promise<string>;
  close(): Promise<void>;
}

export async function openConnection(options: ConnectionOptions): Promise<Connection> {
  const { url, headers, credentials, onToolsChanged, onInvalidTool, onLost } = options;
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
      return fetch(address, { ...init, headers: all, credentials, redirect: 'error' });
    },
  });
  await client.connect(transport, SETUP);

  // The client rejects a whole list if one tool in it is malformed, so those are taken out before it looks.
  const deliver = transport.onmessage!;
  transport.onmessage = (message) => {
    if ('result' in message && Array.isArray(message.result.tools)) {
      message.result.tools = message.result.tools.filter((tool: { name?: unknown } | null) => {
        const valid: boolean = isSpecType.Tool(tool);
        if (!valid) onInvalidTool(tool?.name);
        return valid;
      });
    }
    deliver(message);
  };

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
    listTools: async () => (await watch(client.listTools(undefined, { ...SETUP, cacheMode: 'refresh' }))).tools,
    async callTool(definition, args, signal) {
      // The client would throw for a result that misses `outputSchema`, although the call has run.
      const toolDefinition = { ...definition, outputSchema: undefined };
      const call = client.callTool({ name: definition.name, arguments: args }, { signal, toolDefinition });
      const result = await watch(call, signal).catch((error: Error) => {
        if (wasRefused(error) || signal.aborted) throw new Error(asData(error.message));
        throw unknownOutcome(error instanceof ProtocolError ? error.message : undefined);
      });
      const text = toText(result);
      if (result.isError) throw BAD_OUTPUT.test(text) ? unknownOutcome(text) : new Error(asData(text));
      return asData(text);
    },
    close: () => client.close(),
  };
}

/** An internal error can come at any point, even after the tool has done its work. */
function wasRefused(error: Error): boolean {
  if (error instanceof SdkHttpError) return error.status < 500;
  return (
    error instanceof ProtocolError && error.code !== ProtocolErrorCode.InternalError && !BAD_OUTPUT.test(error.message)
  );
}

function unknownOutcome(serverSaid?: string): ToolError {
  const message = 'The server gave no result, so the call may or may not have run.';
  return new ToolError('outcome_unknown', serverSaid ? `${message} ${asData(serverSaid)}` : message);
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
