import type { SiteHeaders } from '../../agent/api.ts';
import type { Tool, ToolSource } from '../../agent/tools/tool.ts';
import type { Connection } from './connection.ts';
import { Adopter, type ForeignTool } from './foreign.ts';

/** How long a list, or a failure to get one, stands before the server is asked again. */
const REFRESH_MS = 30_000;

export interface McpOptions {
  /** The `<server>` in `mcp.<server>.<tool>`: up to 24 letters and digits, with single `_` or `-` between them. */
  name: string;
  /** A Streamable HTTP endpoint, absolute or relative to the page. */
  url: string | URL;
  /** A function is asked before every request. */
  headers?: SiteHeaders;
  /** As for `fetch`: `include` sends cookies to a server on another origin. */
  credentials?: RequestCredentials;
  /** Believe the server when it says that a tool is read-only. */
  trusted?: boolean;
}

export interface McpSource extends ToolSource {
  /** Disconnects and forgets the server's tools. The next run that needs them connects again. */
  close(): Promise<void>;
}

/** A remote MCP server's tools, for `sources`. Nothing is loaded or requested until a run needs them. */
export function mcpSource({ name, url, headers, credentials, trusted = false }: McpOptions): McpSource {
  if (typeof name !== 'string' || name.length > 24 || !/^[a-z\d]+([_-][a-z\d]+)*$/i.test(name)) {
    throw new TypeError(`MCP server "${name}": a name is up to 24 letters and digits, with single "_" or "-" between.`);
  }
  const adopter = new Adopter({ capabilityPrefix: `mcp.${name}`, namePrefix: `mcp_${name}__`, trusted });
  let connection: Promise<Connection> | undefined;
  let known: Promise<Tool[]> | undefined;
  let askedAt = 0;

  function connect(): Promise<Connection> {
    if (connection) return connection;
    const forget = (): void => {
      if (connection === opening) connection = undefined;
    };
    const onToolsChanged = (): void => (known = undefined);
    const onInvalidTool = (tool: unknown): void => adopter.warn(`left out a tool. "${tool}" is not a valid MCP tool.`);
    const opening = import('./connection.ts').then(({ openConnection }) =>
      openConnection({ url, headers, credentials, onToolsChanged, onInvalidTool, onLost: forget }),
    );
    opening.catch(forget);
    return (connection = opening);
  }

  async function list(): Promise<Tool[] | undefined> {
    askedAt = Date.now();
    try {
      const definitions = await (await connect()).listTools();
      return adopter.adopt(
        definitions.map((definition): ForeignTool => ({
          name: definition.name,
          title: definition.title ?? definition.annotations?.title,
          description: definition.description,
          inputSchema: definition.inputSchema,
          readOnlyHint: definition.annotations?.readOnlyHint,
          // In MCP a tool is destructive unless it says that it is not, or that it only reads.
          destructiveHint: definition.annotations?.destructiveHint ?? !definition.annotations?.readOnlyHint,
          execute: async (args, { signal }) => (await connect()).callTool(definition, args, signal),
        })),
      );
    } catch (error) {
      adopter.warn(`could not list its tools. ${String(error)}`);
    }
  }

  return {
    tools() {
      if (known && Date.now() - askedAt > REFRESH_MS) {
        // In the background, so that a dead server holds up one step at most.
        const stale = known;
        void list().then((tools) => {
          if (tools && known === stale) known = Promise.resolve(tools);
        });
      }
      return (known ??= list().then((tools) => tools ?? []));
    },
    async close() {
      const closing = connection;
      connection = known = undefined;
      await closing?.then((open) => open.close()).catch(() => {});
    },
  };
}
