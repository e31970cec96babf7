import type { Access } from '../../policy/access.ts';
import type { Entry } from '../journal/entries.ts';
import { messageOf } from '../../common/error-message.ts';
import { checkTools, type State, type Tool, type ToolSource } from './tool.ts';

/** Past this many, a model chooses badly, so it gets a few and a way to search for the rest. */
const MAX_OFFERED = 19;

/** The agent's options that say which tools there are. */
export interface ToolOptions {
  tools?: readonly Tool[];
  states?: readonly State[];
  sources?: readonly ToolSource[];
  /** The address of the site's OpenAPI description. Each operation becomes a tool, with a capability under `api.site`. */
  openapi?: string;
  /** The address of the site's Pagefind bundle, which `site_search` uses. Default: `/pagefind/`. */
  siteIndex?: string;
  /** Believe the page's WebMCP tools when they say that they are read-only. */
  trustWebmcp?: boolean;
}

/** Gives the built-in tools that the allowlist could let through. */
export type BuiltIns = (access: Access, options: ToolOptions) => Promise<readonly Tool[]>[];

export interface Inventory {
  /** Denied ones too. */
  all: Tool[];
  allowed: Tool[];
  offered: Tool[];
  /** The loop's own tools, which need no capability. */
  own: Tool[];
}

export function capabilityOf(tool: Tool): string {
  return tool.capability ?? tool.name;
}

/** Gathers tools from every source, and works out which of them the model is offered. */
export class Toolbox {
  readonly #options: () => ToolOptions;
  readonly #builtIns: BuiltIns;
  readonly #warn: (message: string) => void;
  readonly #sound = new WeakSet<Tool>();
  #lastSeen: Tool[] = [];

  constructor(options: () => ToolOptions, builtIns: BuiltIns, warn: (message: string) => void) {
    this.#options = options;
    this.#builtIns = builtIns;
    this.#warn = warn;
  }

  /** Finds a tool without waiting, among the site's and those that the sources gave last time. */
  lastSeen(name: string): Tool | undefined {
    const named = (tool: Tool): boolean => tool.name === name;
    return this.#options().tools?.find(named) ?? this.#lastSeen.find(named);
  }

  async all(access: Access): Promise<Tool[]> {
    const options = this.#options();
    const sources = [...this.#builtIns(access, options), ...(options.sources ?? []).map(async (s) => s.tools())];
    const loaded = await Promise.all(
      sources.map((source) =>
        source.catch((error) => {
          this.#warn(`A source of tools failed: ${messageOf(error)}`);
          return [];
        }),
      ),
    );
    // The first to use a name keeps it, so that no remote source can stand in for a tool of the site's.
    const byName = new Map<string, Tool>();
    for (const tool of [
      ...(this.#options().tools ?? []),
      ...loaded.flat().filter((sourced) => this.#isSound(sourced)),
    ]) {
      if (!byName.has(tool.name)) byName.set(tool.name, tool);
    }
    return (this.#lastSeen = [...byName.values()]);
  }

  async inventory(access: Access, path: readonly Entry[]): Promise<Inventory> {
    const all = await this.all(access);
    const allowed = all.filter((tool) => access.judge(capabilityOf(tool)).verdict !== 'deny');
    const available = allowed.filter(
      (tool) => (!tool.optIn || access.names(capabilityOf(tool))) && (tool.available?.() ?? true),
    );
    if (available.length <= MAX_OFFERED) return { all, allowed, offered: available, own: [] };
    const { offered, search } = await (await import('./search/tool-search.ts')).narrowTools(available, path);
    return { all, allowed, offered, own: [search] };
  }

  /** One bad definition from a source would have the provider refuse every request. */
  #isSound(tool: Tool): boolean {
    try {
      if (!this.#sound.has(tool)) checkTools([tool]);
      this.#sound.add(tool);
    } catch (error) {
      this.#warn(messageOf(error));
    }
    return this.#sound.has(tool);
  }
}
