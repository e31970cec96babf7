import { ANSWER_TOOL, CAPABILITIES_HEADER, READ_LEFT_OUT } from '../../policy/capabilities.ts';
import type { ActiveRun } from '../active-run.ts';
import { contextOf } from './context.ts';
import { loadExtras } from '../load-extras.ts';
import { toMessages } from './messages.ts';
import { ModelError, type ModelRequest, type WireTool } from '../model.ts';
import { toolsAreOff, type Run } from '../journal/run.ts';
import { toJsonSchema } from '../tools/schema/schema.ts';
import { messageOf } from '../../common/error-message.ts';
import type { Tool } from '../tools/tool.ts';
import { capabilityOf, type Inventory } from '../tools/toolbox.ts';

export async function buildRequest(
  active: ActiveRun,
  inventory: Inventory,
): Promise<{ request: ModelRequest; headers: Record<string, string> }> {
  const { services, journal, author } = active;
  const { tools, choice } = chooseTools(journal.run!, inventory);
  const { instructions } = services.options();
  const mayRecall = inventory.own.some(({ name }) => name === READ_LEFT_OUT);
  const recalled = mayRecall ? await (await loadExtras()).recalledMedia(active) : [];
  const request: ModelRequest = { messages: toMessages(contextOf(journal.path), { instructions, author, recalled }) };
  if (tools.length) {
    request.tools = await Promise.all(tools.map(describe));
    request.tool_choice = choice;
  }
  const pairs = tools.filter((tool) => capabilityOf(tool) !== tool.name).map((tool) => [tool.name, capabilityOf(tool)]);
  // An endpoint with no policy has no use for the header, and its CORS rules may refuse it.
  const wanted = pairs.length && (await services.access()).endpointHasPolicy;
  return { request, headers: wanted ? { [CAPABILITIES_HEADER]: String(new URLSearchParams(pairs)) } : {} };
}

function chooseTools(
  run: Run,
  { offered, allowed, own }: Inventory,
): { tools: Tool[]; choice: ModelRequest['tool_choice'] } {
  const { toolChoice = 'auto' } = run.settings;
  const answer = own.filter(({ name }) => name === ANSWER_TOOL);
  const tools = [...offered, ...answer];
  const off = toolsAreOff(run);
  const last = run.steps.at(-1);

  if (!last && typeof toolChoice === 'object') {
    const tool = allowed.find(({ name }) => name === toolChoice.name);
    if (!tool)
      throw new ModelError('misconfigured', `toolChoice names "${toolChoice.name}", which is not an allowed tool.`);
    return { tools: tools.includes(tool) ? tools : [tool, ...tools.slice(1)], choice: named(tool.name) };
  }
  if (answer.length && (off || !offered.length || last?.calls.length === 0)) {
    return { tools: off ? answer : tools, choice: named(ANSWER_TOOL) };
  }
  // Some servers ignore `none`. If the model has called anyway, it gets no tools to call.
  if (off)
    return { tools: last?.calls.some(({ result }) => result?.error === 'forbidden') ? [] : tools, choice: 'none' };
  if (!last && (toolChoice === 'required' || toolChoice === 'any')) {
    if (!tools.length) throw new ModelError('misconfigured', 'toolChoice requires a call, but no tool is allowed.');
    return { tools, choice: 'required' };
  }
  return { tools, choice: 'auto' };
}

function named(name: string): ModelRequest['tool_choice'] {
  return { type: 'function', function: { name } };
}

async function describe({ name, description, inputSchema }: Tool): Promise<WireTool> {
  const parameters = await toJsonSchema(inputSchema).catch((error) => {
    throw new ModelError('misconfigured', `Tool "${name}": ${messageOf(error)}`);
  });
  return { type: 'function', function: { name, description, parameters } };
}
