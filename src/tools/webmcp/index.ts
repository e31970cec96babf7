import type { Tool, ToolSource } from '../../agent/tools/tool.ts';
import { Adopter, asData, type ForeignTool } from '../mcp/foreign.ts';
import { isOffLimits } from '../page/dom/marks.ts';
import { closest } from '../page/dom/rendered-tree.ts';
import { findForms, formTool } from './form-tool.ts';
import { modelContextOf, type Descriptor, type ModelContext } from './model-context.ts';

/** The WebMCP tools of the page and its same-origin frames. There are none in a browser without WebMCP. */
export function webmcpSource({ trusted }: { trusted: boolean }): ToolSource {
  const adopter = new Adopter({ capabilityPrefix: 'webmcp', namePrefix: 'webmcp_', trusted });
  return {
    // The browser holds the list. A copy would lag, since `toolchange` comes later than the change.
    async tools(): Promise<Tool[]> {
      const context = modelContextOf(globalThis.document);
      if (!context) return [];
      try {
        const descriptors = (await context.getTools()).filter(isOffered);
        const windows = new Set(descriptors.map(({ window }) => window));
        const forms = [...windows].flatMap(({ document }) => findForms(document));
        return adopter.adopt(descriptors.flatMap((descriptor) => describe(context, descriptor, forms) ?? []));
      } catch (error) {
        adopter.warn(`could not list its tools. ${String(error)}`);
        return [];
      }
    },
  };
}

/** The policy speaks for this origin only, so a tool that another one exposes is not covered by it. */
function isOffered({ origin, annotations }: Descriptor): boolean {
  return origin === window.origin && !annotations?.debugging;
}

function describe(context: ModelContext, descriptor: Descriptor, forms: HTMLFormElement[]): ForeignTool | undefined {
  const { name, title, description, inputSchema, annotations, window: owner } = descriptor;
  const form = forms.find((form) => form.ownerDocument === owner.document && form.getAttribute('toolname') === name);
  const place = form ?? owner.frameElement;
  if (place && isOffLimits(place)) return;

  // A descriptor runs whatever now has its name, which need not be the tool that was checked and approved.
  async function run(args: object, signal?: AbortSignal): Promise<string> {
    const current = (await context.getTools()).find((tool) => tool.name === name && tool.window === owner);
    if (!current || definitionOf(current) !== definitionOf(descriptor)) {
      throw new Error('The page removed or replaced this tool, so it did not run.');
    }
    const output = await context.executeTool(current, args, { signal });
    if (output === null) return 'The form was submitted, and its page is loading.';
    return output === 'undefined' ? 'Done.' : asData(output);
  }

  const tool: ForeignTool = {
    name,
    scope: owner === window ? '' : `${owner.name} ${owner.location.pathname}`,
    title,
    description,
    inputSchema,
    readOnlyHint: annotations?.readOnlyHint,
    destructiveHint: annotations?.consequentialHint,
    intent: () => ({ confirm: !!place && !!closest(place, '[data-agent-confirm]') }),
    execute: (args, { signal }) => run(args, signal),
  };
  return form ? formTool(tool, form, run) : tool;
}

function definitionOf({ description, inputSchema, annotations }: Descriptor): string {
  return JSON.stringify([description, inputSchema, annotations]);
}
