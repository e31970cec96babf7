import type { ToolCall } from '../api.ts';
import type { ResultFact } from '../journal/entries.ts';
import { loadExtras } from '../load-extras.ts';
import type { Services } from '../services.ts';
import type { Tool } from '../tools/tool.ts';
import { resultOf } from './results.ts';

/**
 * What makes a result of a tool's return value. It is loaded before the tool runs, so that a failed download cannot make a
 * write that ran look as if it had failed.
 */
export async function resultMaker(
  services: Services,
  tool: Tool,
): Promise<(services: Services, tool: Tool, call: ToolCall, returned: unknown) => Promise<ResultFact>> {
  const hasCard = tool.toModel || tool.render || services.options().renderers?.[tool.name];
  return hasCard ? (await loadExtras()).resultWithData : resultOf;
}
