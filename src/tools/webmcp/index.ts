import type { Tool, ToolSource } from '../../agent/tools/tool.ts';
import { messageOf } from '../../common/error-message.ts';
import { Adopter, asData, type ForeignTool } from '../mcp/foreign.ts';
import { isOffLimits } from '../page/dom/marks.ts';
import { closest, rootOf } from '../page/dom/rendered-tree.ts';
import { noteSecrets } from '../page/privacy/note-secrets.ts';
import { redact } from '../page/privacy/sanitize.ts';
import { findForms, formTool } from './form-tool.ts';
import { inputFor, inputSchemaOf, modelContextOf, type Descriptor, type ModelContext } from './model-context.ts';
import { secretArguments } from './secret-arguments.ts';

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
  const { name, title, description, annotations, window: owner } = descriptor;
  const inputSchema = inputSchemaOf(descriptor);
  const form = forms.find((form) => form.ownerDocument === owner.document && form.getAttribute('toolname') === name);
  const place = form ?? owner.frameElement;
  if (place && isOffLimits(place)) return;

  // A descriptor runs whatever now has its name, which need not be the tool that was checked and approved.
  async function run(args: object, signal?: AbortSignal): Promise<string> {
    const current = (await context.getTools()).find((tool) => tool.name === name && tool.window === owner);
    if (!current || definitionOf(current) !== definitionOf(descriptor)) {
      throw new Error('The page removed or replaced this tool, so it did not run.');
    }
    // Before the call too, because a page may empty its form and then repeat what was in it.
    noteSecretsAround(place, owner);
    const output = await context.executeTool(current, inputFor(context, args), { signal }).catch((error: unknown) => {
      throw new Error(redact(messageOf(error)));
    });
    if (output === null) return 'The form was submitted, and its page is loading.';
    noteSecretsAround(place, owner);
    return output === 'undefined' ? 'Done.' : asData(redact(output));
  }

  const tool: ForeignTool = {
    name,
    scope: owner === window ? '' : `${owner.name} ${owner.location.pathname}`,
    title,
    description,
    inputSchema,
    readOnlyHint: annotations?.readOnlyHint,
    destructiveHint: annotations?.consequentialHint,
    secrets: (args) => secretArguments(args, inputSchema),
    intent: () => ({ confirm: !!place && !!closest(place, '[data-agent-confirm]') }),
    execute: (args, { signal }) => run(args, signal),
  };
  return form ? formTool(tool, form, run) : tool;
}

function noteSecretsAround(place: Element | null, owner: Window): void {
  new Set([document, owner.document, ...(place ? [rootOf(place)] : [])]).forEach(noteSecrets);
}

function definitionOf({ description, inputSchema, annotations }: Descriptor): string {
  return JSON.stringify([description, inputSchema, annotations]);
}
