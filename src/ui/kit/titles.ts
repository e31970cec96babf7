import type { Agent } from '../../agent/api.ts';

/** `add_to_cart` and `addToCart` become "Add to cart". */
export function humanize(name: string): string {
  return name
    .replace(/(?<=[a-z])[A-Z](?![A-Z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/(?<=\w)[_-]+(?=\w)/g, ' ')
    .replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

/** What the visitor is shown as a tool's name. */
export function titleOf(agent: Agent, toolName: string): string {
  return agent.tool(toolName)?.title ?? humanize(toolName);
}
