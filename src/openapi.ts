import type { Tool, ToolSource } from './agent/tools/tool.ts';
import type { OpenApiOptions } from './tools/openapi/openapi-tools.ts';

export type { OpenApiOptions, OperationSummary } from './tools/openapi/openapi-tools.ts';

/** One tool for each operation of an OpenAPI description. Nothing is downloaded until the agent first looks for tools. */
export function openapiSource(options: OpenApiOptions): ToolSource {
  if (!/^[\w-]+$/.test(options.name)) throw new TypeError('An API\'s name is made of letters, digits, "_" or "-".');
  let tools: Promise<Tool[]> | undefined;
  return {
    tools() {
      tools ??= import('./tools/openapi/openapi-tools.ts').then(({ openapiTools }) => openapiTools(options));
      // The agent reports the failure, and the next step tries again.
      tools.catch(() => (tools = undefined));
      return tools;
    },
  };
}
